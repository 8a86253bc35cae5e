// Checks what `convert --to json` writes against the published schema.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { Ajv2020 } from "ajv/dist/2020.js";

const root = new URL("../../../", import.meta.url);
const validate = new Ajv2020().compile(JSON.parse(readFileSync(new URL("docs/pack.schema.json", root), "utf8")));

/** @param {string} input */
function asJson(input) {
  const words = ["convert", "-", "-", "--to", "json"];
  return JSON.parse(execFileSync(process.env.BLOXSMITH ?? "", words, { input, encoding: "utf8" }));
}

test("every example and an unfinished level follow the schema", () => {
  const packs = readdirSync(new URL("levels", root)).map((name) => readFileSync(new URL(`levels/${name}`, root), "utf8"));
  packs.push(readFileSync(new URL("tests/fixtures/version-3.ron", root), "utf8"));
  for (const pack of [...packs, 'Pack(version: 1, levels: [Bloxorz(rows: ["..#"], intended: "R")])']) {
    assert.ok(validate(asJson(pack)), JSON.stringify(validate.errors));
  }
});

test("the schema and the reader accept the same files", () => {
  const board = '"puzzle": "bloxorz", "rows": ["XS-O"]';
  const maze = '"puzzle": "maze", "start": 1, "target": 1.0, "rows": [[2.0]]';
  const levels = [
    '"puzzle": "bloxorz", "rows": ["x..o"]',
    '"puzzle": "bloxorz", "rows": ["X?.O"]',
    ...[
      '"colour": 1',
      '"moves": "four", "goal": 7',
      '"intended": "r r", "unique": true',
      '"intended": "RX"',
      '"unique": true',
      '"message": "Hello"',
      '"message": null, "unique": null, "locked": null, "drafts": null, "needs": null',
      '"name": null',
      '"intended": null',
      '"locked": [[0, -1]]',
      `"drafts": [{${board}}]`,
      `"drafts": [{${maze}, "drafts": [{${maze}}]}]`,
      '"rules": "game"',
      '"rules": "Strict"',
      '"rules": null, "switches": null, "start": null',
      '"needs": [[0, 1.0]]',
      '"needs": [[0, 1.5]]',
      '"switches": [{"at": [0, 1], "extend": [[0, 40000]]}]',
      '"switches": [{"at": [0, 1], "extend": [[0.0, 2]], "toggle": null}]',
      '"splits": [{"at": [0, 1], "to": null}]',
    ].flatMap((fields) => [`${board}, ${fields}`, `${maze}, ${fields}`]),
  ];
  /** @type {(version: number, attempts: string) => string} */
  const played = (version, attempts) =>
    `"version": ${version}, "playtests": [{"tester": "a", "played": [{"number": 1, "board": "b", "attempts": "${attempts}"}]}]`;
  const playtests = [played(3, "4UZ 2RR"), played(2, "2RR"), played(3, "RR"), '"version": 1, "playtests": null, "message": null'];
  const outcomes = new Set();
  for (const head of ['"version": 1', '"version": 2.0, "$schema": "pack.schema.json"', '"version": 3', '"version": 4', ...playtests]) {
    for (const level of levels) {
      const input = `{${head}, "levels": [{${level}}]}`;
      const isRead = spawnSync(process.env.BLOXSMITH ?? "", ["convert", "-", "-", "--to", "ron"], { input }).status === 0;
      assert.equal(validate(JSON.parse(input)), isRead, input);
      outcomes.add(isRead);
    }
  }
  assert.equal(outcomes.size, 2);
});
