import { compress } from "../../core/plan/heatshrink.ts";

const PASSES = 20;
const names = (count) => Array.from({ length: count }, (_, index) => `v${index}`);
const packed = Buffer.from(compress(Uint8Array.from({ length: 1024 }, (_, index) => (index >> 5) * (index & 1))));

/** Loop bodies, in the style of minified firmware. */
export const WORKLOADS = {
  "an empty loop": "",
  arithmetic: "a=(b+3)*c&255|b<<2;b=a>>1^c",
  branches: "a>5?b=1:c=2;a&&b>9&&(c=a+b+c+a+b+c);if(b<0){a=1;b=2;c=a+b*c-7;a=c>>2}",
  "near variables": "v0=v1;v2=v0;v1=v2",
  "far variables": "v147=v148;v149=v147;v148=v149",
  members: "o.x=o.y+o.z.w;u[3]=u[4]",
  calls: "f();a=g(a,b)",
  "an early return": "h(0)",
  "peek32 and poke32": "a=peek32(1074085928);poke32(m,a)",
  "small natives": "a=Math.min(a,b);getTime();b=s.charCodeAt(3);s.slice(2,9)",
  "poke8 of a string": "poke8(m,s)",
  "peek32 of an array": "peek32(m,128)",
  CRC32: "E.CRC32(s)",
  atob: "atob(e)",
  btoa: "btoa(s)",
  "E.toString": "E.toString(s,s)",
  indexOf: 's.indexOf("!")',
  concatenation: 'a=s+"x"',
  "a typed array's set": "u.set(w)",
  JSON: "JSON.parse(JSON.stringify(o))",
  heatshrink: "z.decompress(p)",
  "a tick": "a=peek32(m);if(a!==o.x){o.x=a;b=g(a,c)&255}for(c=0;c<2;c++)u[c]=g(c,v90);h(0);v120=Math.max(v3,v70)",
};

/** A script that leaves the microseconds that one pass takes in `global.took`. */
export function timed(body) {
  return (
    `(function(peek32,poke32,poke8,E){var ${names(150).map((name) => `${name}=1`)},o={x:1,y:2,z:{w:3}},` +
    `u=new Uint8Array(1024),w=new Uint8Array(512),m=E.getAddressOf(u,true),s=E.toString(w),e=btoa(s),` +
    `z=require("heatshrink"),p=atob("${packed.toString("base64")}");function f(){}function g(a,b){return a+b}` +
    `function h(a){if(!a)return;${"a=a+peek32(a)*7;".repeat(12)}}` +
    `function r(){var a=1,b=2,c=3,t=getTime();for(var i=0;i<${PASSES};i++){${body}}` +
    `global.took=(getTime()-t)*1e6/${PASSES}}r()})(peek32,poke32,poke8,E)`
  );
}

/** Runs a script from flash, as firmware runs. */
export async function runFromFlash(repl, name, script) {
  await repl.evaluate(`require("Storage").write("${name}",atob("${Buffer.from(script).toString("base64")}"))`);
  await repl.evaluate(`global.took=null,setTimeout(require("Storage").read("${name}"),0)`);
  for (let tries = 0; tries < 20; tries++) {
    const took = await repl.evaluate("global.took");
    if (took !== null) return took;
  }
  throw new Error(`script ${name} left no result`);
}
