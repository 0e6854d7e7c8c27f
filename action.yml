name: unwedge
description: Finds what would stall a sync, deadlock a rollout, block a drain or stay on a dead node in a Kubernetes GitOps pull request
branding:
  icon: anchor
  color: blue

# The bundle reads its defaults from this file, so rebuild dist/ after changing one.
inputs:
  github-token:
    description: Fetches missing commits and other repositories (contents read), and posts comments (pull-requests write).
    default: ${{ github.token }}
  working-directory:
    description: The folder to review, relative to the workspace.
    default: "."
  config:
    description: The configuration file, relative to working-directory or else to the workspace. Without it, .unwedge.yaml is read if there is one.
  cluster:
    description: Review only these clusters, as in a job matrix. Names or globs, one on a line or with commas between them.
  rule:
    description: Report only the findings of these rules. A list, like cluster.
  namespace:
    description: Report only the findings in these namespaces. A list, like cluster.
  owner:
    description: Report only the findings in files of these owners in CODEOWNERS, or of "none". A list, like cluster.
  fail-on:
    description: The lowest severity that fails the job. One of error, warning, notice and never.
    default: error
  fail-on-gaps:
    description: Also fail when part of the change cannot be seen, such as an encrypted value or a chart that is out of reach.
    default: "false"
  comment:
    description: Post a review and a summary comment. When false, findings go to annotations and the job summary.
    default: "true"
  max-comments:
    description: The most open inline comments on a pull request, errors first. The summary holds the rest.
    default: "25"
  commit-fixes:
    description: List each verified fix as a task in the summary comment, and on issue_comment commit the ticked ones (contents write).
    default: "false"
  tracking-issue:
    description: In an audit of the default branch, keep one issue up to date with the report (issues write).
    default: "false"
  fetch:
    description: Download charts, remote bases and other repositories, to judge all that the clusters run.
    default: "false"
  fetch-charts:
    description: Download Helm charts from their HTTP and OCI repositories, to judge what they really render.
    default: "false"
  sarif-file:
    description: Write a SARIF 2.1.0 report to this path, relative to the workspace.

outputs:
  errors:
    description: The number of errors that the change brings, or of all errors in an audit.
  warnings:
    description: The number of warnings that the change brings, or of all warnings in an audit.
  gaps:
    description: The number of gaps that touch the change, or of all gaps in an audit.
  report-file:
    description: The path of the JSON report.

runs:
  using: node24
  main: dist/index.js
