// Tracks written out by hand. Only a known miss makes a run a mismatch, so each case says which kind it gives.

import { describe, expect, test } from "vitest";
import { knownMisses, MarioComparer, mainChanges } from "../../../../core/games/odyssey/compare.ts";
import { Move } from "../../../../core/games/odyssey/mario/moves.ts";

const COLUMNS = ["x", "y", "height", "speed", "verticalSpeed", "velocityX", "velocityY", "facing", "certainty"];
const FRAMES = 40;

/** `moves` gives the frame on which each begins. `landings` gives the platform of each. Columns change from a frame on. */
function track(moves = {}, { landings = {}, frames = FRAMES, origin = 0, crossings = [], ...changes } = {}) {
  const column = (values = {}, first = 0) => {
    const all = new Float64Array(frames - origin).fill(first);
    for (const [frame, value] of Object.entries(values)) all.fill(value, frame - origin);
    return all;
  };
  const mario = Object.fromEntries(COLUMNS.map((name) => [name, column(changes[name])]));
  mario.move = column(moves, Move.run);
  for (const frame of Object.keys(landings)) mario.verticalSpeed[frame - origin] = -1;
  return { mario, platform: column(landings), origin, frames, crossings };
}

const briefOf = (changes) => changes.map(({ kind, frame, assumed }) => `${kind}@${frame}${assumed ? "?" : ""}`).join();

/** The same whole, and in windows. */
function compared(due, actual, world = [], range = undefined) {
  const [whole, windowed] = [due.frames, Math.ceil(due.frames / 13)].map((size) => {
    const comparer = new MarioComparer({ world }, due, actual, range);
    for (let first = 0; first < due.frames; first += size) comparer.add(first, first + size);
    return comparer.comparison;
  });
  expect(windowed).toEqual(whole);
  return whole;
}

const changesOf = (...tracks) => briefOf(compared(...tracks).changes);

describe("a move that is lost", () => {
  test.each(["diveBounce", "capBounce", "vault", "rainbowSpin", "tripleJump"])("is a miss if it is a %s", (name) => {
    expect(briefOf(knownMisses(compared(track({ 10: Move[name] }), track())))).toBe("miss@10");
  });

  test("is only a parting if no script aims at it, or it is gained, and nothing if no input asks for it", () => {
    expect(changesOf(track({ 10: Move.jump }), track())).toBe("parting@10");
    expect(changesOf(track({ 10: Move.rollStart }), track({ 12: Move.jump }))).toBe("parting@10");
    expect(changesOf(track(), track({ 10: Move.vault }))).toBe("parting@10");
    expect(changesOf(track({ 10: Move.fall }), track({ 10: Move.brake }))).toBe("");
    expect(knownMisses(compared(track({ 10: Move.jump }), track()))).toEqual([]);
  });

  test("is no miss if it comes within five frames, after or before another", () => {
    const due = track({ 10: Move.vault });
    expect([15, 16].map((frame) => changesOf(due, track({ 9: Move.jump, [frame]: Move.vault })))).toEqual([
      "parting@9",
      "miss@10",
    ]);
    const twice = track({ 5: Move.vault, 8: Move.run, 13: Move.vault });
    expect([7, 8].map((frame) => changesOf(twice, track({ [frame]: Move.vault })))).toEqual(["miss@13", "parting@13"]);
  });

  test("is not lost in the last five frames, nor by coming up to a minute late", () => {
    expect([34, 35].map((frame) => changesOf(track({ [frame]: Move.vault }), track()))).toEqual(["miss@34", ""]);
    const long = (frame) => track({ [frame]: Move.vault }, { frames: 4000 });
    expect([3610, 3611].map((frame) => changesOf(long(10), long(frame)))).toEqual(["", "miss@10"]);
  });

  test("is no known miss where the script's Mario is assumed, or the other was by the frame before", () => {
    const assumedFrom = (frame) => ({ origin: 4, certainty: { [frame]: 1 } });
    const lost = (due, actual) =>
      compared(track({ 10: Move.vault }, assumedFrom(due)), track({}, assumedFrom(actual)), [], [4, 39]);
    expect([lost(11, 10), lost(10, 99), lost(99, 9)].map(({ changes }) => briefOf(changes))).toEqual([
      "miss@10",
      "miss@10?",
      "miss@10?",
    ]);
    expect(knownMisses(lost(10, 99))).toEqual([]);
  });

  test("hides what follows, up to the next `start`", () => {
    const due = track({ 5: Move.jump, 10: Move.vault, 20: Move.run, 25: Move.capBounce });
    expect(changesOf(due, track())).toBe("parting@5");
    expect(changesOf(due, track(), [{ kind: "platform", frame: 20 }])).toBe("parting@5");
    const starts = [20, 0, 12, 99].map((frame) => ({ kind: "start", frame }));
    expect(changesOf(due, track(), starts)).toBe("parting@5,miss@25");
  });

  test("counts only within the range, and as far as both tracks go", () => {
    const due = track({ 10: Move.vault });
    expect(
      [
        [10, 15],
        [11, 39],
        [0, 14],
      ].map((range) => changesOf(due, track(), [], range)),
    ).toEqual(["miss@10", "", ""]);
    expect(changesOf(due, track({}, { frames: 12 }))).toBe("");
  });
});

describe("a landing", () => {
  const landing = (frame, platform, changes) =>
    track({ 5: Move.jump }, { landings: { [frame]: platform }, ...changes });
  const crossing = (frame, platform, margin) => ({ crossings: [{ frame, platform, margin }] });

  test("on another platform is a miss if the script crosses to that one, and says by how far", () => {
    const changes = (due, actual) => compared(landing(20, 2, due), landing(20, 1, { x: { 6: 1 }, ...actual })).changes;
    expect([crossing(20, 2), crossing(19, 2), crossing(20, 1)].map((due) => briefOf(changes(due)))).toEqual([
      "miss@20",
      "parting@20",
      "parting@20",
    ]);
    const tellsHowFar = (...near) => changes(crossing(20, 2), crossing(...near, -7.5))[0].text.includes("7.5");
    expect([tellsHowFar(25, 2), tellsHowFar(14, 2), tellsHowFar(20, 1)]).toEqual([true, false, false]);
  });

  test("needs a fall that stops, in the air, and not for a ground pound", () => {
    const against = (moves, changes) =>
      changesOf(track(moves, { landings: { 20: 0 }, ...changes }), track(moves, { x: { 0: 1 } }));
    expect(against({ 5: Move.jump })).toBe("parting@20");
    expect(against({})).toBe("");
    expect(against({ 5: Move.jump, 21: Move.poundStart })).toBe("");
    expect(against({ 5: Move.jump }, { height: { 21: -1 } })).toBe("");
    expect(against({ 5: Move.jump }, { verticalSpeed: { 21: 1 } })).toBe("");
  });

  test("that moves is told along his way, or else the way he faces", () => {
    const moved = (way, frame = 20) =>
      compared(landing(20, 0, way), landing(frame, 0, { x: { 6: 3 }, y: { 6: -4 } })).changes;
    expect(moved({ facing: { 0: 90 } })).toMatchObject([{ kind: "landing", frame: 20, units: 5 }]);
    expect(moved({ facing: { 0: 90 } })[0].text).toMatch(/4\.0 units short.*3\.0 units.*right on frame 20$/);
    expect(moved({ speed: { 0: 1 }, velocityX: { 0: -1 } }, 22)[0].text).toMatch(
      /3\.0 units short.*4\.0 units.*left.*2 frames late/,
    );
    expect(moved({}, 19)[0].text).toMatch(/3\.0 units long.*1 frame early/);
    expect([0.04, 0.05].map((x) => changesOf(landing(20, 0), landing(20, 0, { x: { 6: x } })))).toEqual([
      "",
      "landing@20",
    ]);
  });
});

test("the spread is kept apart for known and assumed frames, and leaves out unknown ones", () => {
  const due = track(
    {},
    { certainty: { 10: 1, 30: 2 }, height: { 10: NaN }, speed: { 0: 1 }, x: { 0: 1 }, y: { 0: 1 } },
  );
  const changes = {
    x: { 0: 1, 4: 3, 12: 4, 30: 99 },
    y: { 0: 1, 4: 4, 12: 5 },
    height: { 4: 6 },
    speed: { 0: 1, 7: 3, 30: 99 },
  };
  const { known, assumed } = compared(due, track({ 8: Move.brake, 11: Move.run }, changes));
  expect(known).toEqual({ frames: 10, otherMoves: 2, position: { units: 7, frame: 4 }, speed: { units: 2, frame: 7 } });
  expect(assumed).toEqual({
    frames: 20,
    otherMoves: 1,
    position: { units: 5, frame: 12 },
    speed: { units: 2, frame: 10 },
  });
});

test("a summary has the known landing that moves most, and the first parting", () => {
  const landings = [
    [1, false],
    [2, false],
    [9, true],
  ].map(([units, assumed]) => ({ kind: "landing", frame: units, units, assumed }));
  const changes = [...landings, { kind: "parting", frame: 20 }, { kind: "miss", frame: 30 }];
  expect(briefOf(mainChanges({ changes }))).toBe("landing@2,parting@20");
});
