// Whether a connected graph has a Hamiltonian path: a walk that visits each vertex once.

export class WalkSearch {
  /** @param {number[][]} beside Each vertex's neighbours. */
  constructor(beside) {
    this.beside = beside;
    this.visited = beside.map(() => 0);
    /** Positions, as a head and the visited vertices, from which no walk goes on. @type {Set<string>} */
    this.dead = new Set();
    /** In vertices looked at. */
    this.work = 0;
    this.limit = 0;
    this.round = 0;
  }

  /**
   * The starts take turns, for ever longer, so that a hopeless one does not use up the work.
   * @param {number[]} starts Where the walk may begin.
   * @param {number} mostWork
   * @returns {boolean | undefined} Undefined where the work ran out.
   */
  run(starts, mostWork) {
    const size = this.beside.length;
    let open = this.startsByColour(starts).sort((a, b) => this.beside[a].length - this.beside[b].length);
    for (let share = 2 * size * size; open.length > 0; share *= 1.5, ++this.round) {
      const undecided = [];
      for (const start of open) {
        if (this.work > mostWork) return undefined;
        this.limit = Math.min(this.work + share, mostWork);
        if (this.extend(start, size - 1)) return true;
        if (this.work > this.limit) undecided.push(start);
      }
      open = undecided;
    }
    return false;
  }

  /**
   * Where every edge joins two colours, a walk alternates: it has as many of each, or one more of its start's.
   * @param {number[]} starts
   */
  startsByColour(starts) {
    const colours = new Map([[0, 1]]);
    let lead = 0;
    for (const [vertex, colour] of colours) {
      lead += colour;
      for (const other of this.beside[vertex]) {
        if (colours.get(other) === colour) return starts.slice();
        colours.set(other, -colour);
      }
    }
    return starts.filter((start) => lead === 0 || lead === colours.get(start));
  }

  /** Depth first, to the neighbour with the fewest ways on. @param {number} head @param {number} left */
  extend(head, left) {
    if (left === 0) return true;
    const { beside, visited, round } = this;
    if ((this.work += visited.length) > this.limit) return false;
    const key = String.fromCharCode(head, ...visited);
    if (this.dead.has(key) || !this.mayFinish(head, left)) return false;
    visited[head] = 1;
    const free = (/** @type {number} */ vertex) => beside[vertex].filter((other) => !visited[other]);
    const choices = free(head);
    // Each round breaks ties another way.
    choices.push(...choices.splice(0, round % choices.length));
    choices.sort((a, b) => free(a).length - free(b).length);
    /** @type {boolean} */
    const found = choices.some((next) => this.extend(next, left - 1));
    visited[head] = 0;
    if (!found && this.work <= this.limit) this.dead.add(key);
    return found;
  }

  /**
   * A walk never comes back through a cut vertex, so it ends in any part that one cuts off from the head.
   * Hence the vertices left must all be in reach, and no two such parts may lie apart (Tarjan's low points).
   * @param {number} head @param {number} left
   */
  mayFinish(head, left) {
    const { beside, visited } = this;
    const numbers = visited.map(() => 0);
    let reached = 0;
    /** Parts cut off that hold no smaller one. */
    let ends = 0;
    /** @type {(vertex: number) => number} */
    const lowPoint = (vertex) => {
      let low = (numbers[vertex] = ++reached);
      for (const other of beside[vertex]) {
        if (visited[other]) continue;
        if (numbers[other] > 0) {
          low = Math.min(low, numbers[other]);
          continue;
        }
        const endsBefore = ends;
        const below = lowPoint(other);
        if (below >= numbers[vertex] && ends === endsBefore) ++ends;
        low = Math.min(low, below);
      }
      return low;
    };
    lowPoint(head);
    return reached === left + 1 && ends <= 1;
  }
}
