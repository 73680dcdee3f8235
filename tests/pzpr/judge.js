// Each line of input is an address, and properties to set on the pieces of its board.
// Each line of output is the address after that, and what pzpr's checker finds wrong.
const pzpr = require(process.argv[2]);

require("node:readline").createInterface(process.stdin).on("line", (line) => {
  const [address, pieces] = JSON.parse(line);
  const puzzle = new pzpr.Puzzle().open(address);
  for (const [[x, y], properties] of pieces) {
    Object.assign(puzzle.board.getobj(x, y), properties);
  }
  puzzle.board.rebuildInfo();
  console.log(JSON.stringify([puzzle.getURL(), puzzle.check(false)[0] ?? ""]));
});
