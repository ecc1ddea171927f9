// The baseline for whatever reads a script: read the file and split it into lines and words, and nothing more.
let words = 0;
for (const file of process.argv.slice(2))
  for (const line of require("node:fs").readFileSync(file, "latin1").split("\n")) words += line.split(/[ \t;]/).length;
console.log(words);
