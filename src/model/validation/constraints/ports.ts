import { demandOn, follows, type NameRule } from "../names.js";
import { between, type Constraint, settledAt } from "./constraint.js";

export const HIGHEST_PORT = 65_535;

export const PORT_NAME: NameRule = {
  pattern: /^(?=.*[a-z])(?!.*--)[a-z\d](?:[-a-z\d]*[a-z\d])?$/,
  longest: 15,
  demand: "have a letter, and only lower-case letters, digits and single dashes between them",
};

/** A port's number, or else its name. */
export function portAt(key: string, least = 1): Constraint {
  const inRange = between(key, least, HIGHEST_PORT);
  return (map, report) => {
    const text = settledAt(map, key);
    if (text === undefined) inRange(map, report);
    else if (/^\d{1,5}$/.test(text))
      report({ at: [key], demand: "must be a number or a name, but it is a number in quotes", meant: Number(text) });
    else if (!follows(text, PORT_NAME)) report({ at: [key], demand: `must ${demandOn(text, PORT_NAME)}` });
  };
}
