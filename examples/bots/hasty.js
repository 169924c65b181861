// A bot as a program: it goes to its goal if a move allows, and otherwise plays any move.
//
//     mazesolve match --bots "exec:node examples/bots/hasty.js,level2"

const readline = require("node:readline");

function reachesGoal(move, message) {
  const [arrow, , end] = move.split("+")[0].split(":");
  return message.goal_after[arrow].includes(end);
}

let chance = 1; // Math.random takes no seed, so a match with it could not be repeated
function anyOf(moves) {
  chance = (chance * 48271) % 2147483647;
  return moves[chance % moves.length];
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const message = JSON.parse(line);
  if (message.moves) {
    const good = message.moves.filter((move) => reachesGoal(move, message));
    console.log(anyOf(good.length > 0 ? good : message.moves));
  }
});
