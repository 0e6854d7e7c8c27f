import { addressOf, parseAddress, redactAddresses, redactCredentials } from "../../src/source/address.js";

test.each([
  "https://git.example.com/Team/Fleet.git",
  "https://bot:s3cret@git.example.com:8443/team/fleet/?token=s3cret",
  "git::https://git.example.com/team/fleet?ref=main",
  "ssh://git@git.example.com:22/team/fleet",
  "git@git.example.com:team/fleet.git",
  "git.example.com/team/fleet",
])("%s names the same repository", (url) => expect(addressOf(url)).toBe("git.example.com/team/fleet"));

test("an address is taken apart without its user information and its query", () => {
  const parts = parseAddress("git::HTTPS://bot:a/b@[::1]:8443/team/fleet//apps?ref=v1#top");
  expect(parts).toEqual({ scheme: "https", host: "[::1]", port: "8443", path: "team/fleet//apps" });
});

test.each([
  ["https://bot:s3cret@example.com/a", "https://example.com/a"],
  ["https://s3cret@example.com/a", "https://example.com/a"],
  ["https://s3cret:x-oauth-basic@example.com/a", "https://example.com/a"],
  ["https://bot:s3@cret@example.com/a", "https://example.com/a"],
  ["https://bot:s3/cr?et@example.com/a", "https://example.com/a"],
  ["https://example.com/v.yaml?token=s3cret", "https://example.com/v.yaml?token=…"],
  ["https://example.com/v.yaml?s3cret", "https://example.com/v.yaml?…"],
  ["git::https://s3cret@example.com/a//b?ref=v1&sshkey=s3cret==", "git::https://example.com/a//b?ref=v1&sshkey=…"],
  ["s3cret@example.com:team/fleet.git", "example.com:team/fleet.git"],
  ["bot:s3cret@example.com/team/fleet?t=s3cret", "example.com/team/fleet?t=…"],
  ["redis://:s3cret@a:6379,redis://:s3cret@b:6379", "redis://a:6379,redis://b:6379"],
  ['Get "https://example.com/index.yaml?sig=s3cret": EOF', 'Get "https://example.com/index.yaml?sig=…": EOF'],
])("%s is shown as %s", (text, shown) => {
  expect(redactAddresses(text)).toBe(shown);
  expect(redactAddresses(shown)).toBe(shown);
});

test.each([
  "git@example.com:team/fleet.git",
  "ssh://git@example.com/team/fleet?ref=v1",
  "oci://registry:5000/charts/web@sha256:0a1b",
  "registry.example.com/web:1.2@sha256:0a1b",
  "web:1.2@sha256:0a1b",
  "postgres://app:${password}@db/app?sslmode=${mode}",
  "Write to ops@example.com. Did you mean web.yaml?",
])("%s holds no credential", (text) => expect(redactAddresses(text)).toBe(text));

test("an object's own data keeps its harmless queries", () => {
  expect(redactCredentials("https://bot:s3cret@example.com/d?orgId=1&api_key=s3cret")).toBe(
    "https://example.com/d?orgId=1&api_key=…",
  );
});
