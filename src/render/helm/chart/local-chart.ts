import { childPath } from "../../../source/paths.js";
import type { Workspace } from "../../../source/workspace.js";
import { mapAt, type MapNode, textAt } from "../../../yaml/node.js";
import { HELM_YAML, readYaml } from "../../../yaml/parse.js";

// What can be told about a chart in the repository without loading all of it.

function readMap(workspace: Workspace, folder: string, name: string): MapNode | undefined {
  return mapAt(readYaml(workspace, childPath(folder, name), HELM_YAML).documents[0]);
}

export function localChartMetadata(workspace: Workspace, folder: string): MapNode | undefined {
  return readMap(workspace, folder, "Chart.yaml");
}

export function localChartName(workspace: Workspace, folder: string): string | undefined {
  return textAt(localChartMetadata(workspace, folder), "name");
}

export function localChartValues(workspace: Workspace, folder: string): MapNode | undefined {
  return readMap(workspace, folder, "values.yaml");
}
