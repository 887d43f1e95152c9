import { Graph, layout } from "@dagrejs/dagre";
import { type Subject, subjectKey, subjectOfKey } from "@/lib/engine/contract/subject";

export interface Dependency {
  from: string;
  to: string;
}

export interface PlacedNode {
  key: string;
  subject: Subject;
  /** Set when the node stands for that many tools of a server. */
  toolCount?: number;
  x: number;
  y: number;
}

export const NODE_SIZE = { width: 220, height: 32 };

/** More tools than this make a hairball, so they are drawn as their servers. */
const MOST_TOOLS = 16;

/** Places a type on the left and all that uses it to its right. */
export function layOut(
  typeKey: string,
  dependencies: Dependency[],
): { nodes: PlacedNode[]; edges: Dependency[]; height: number } {
  const tools = [...new Set(dependencies.map(({ from }) => from))]
    .map(subjectOfKey)
    .filter(({ kind }) => kind === "tool");
  const drawnKey = (key: string): string => {
    const { server } = subjectOfKey(key);
    return server && tools.length > MOST_TOOLS ? subjectKey({ kind: "server", name: server }) : key;
  };

  const graph = new Graph()
    .setGraph({ rankdir: "LR", nodesep: 12, ranksep: 56 })
    .setDefaultEdgeLabel(() => ({}));
  graph.setNode(typeKey, { ...NODE_SIZE });
  for (const { from, to } of dependencies.filter(({ from, to }) => from !== to)) {
    graph
      .setNode(drawnKey(from), { ...NODE_SIZE })
      .setNode(to, { ...NODE_SIZE })
      .setEdge(to, drawnKey(from));
  }
  layout(graph);

  const nodes = graph.nodes().map((key): PlacedNode => {
    const subject = subjectOfKey(key);
    const { x, y } = graph.node(key);
    const toolCount =
      subject.kind === "server"
        ? tools.filter(({ server }) => server === subject.name).length
        : undefined;
    return { key, subject, toolCount, x, y };
  });
  const edges = graph.edges().map(({ v, w }) => ({ from: w, to: v }));
  return { nodes, edges, height: Math.max(...nodes.map(({ y }) => y)) + NODE_SIZE.height / 2 };
}
