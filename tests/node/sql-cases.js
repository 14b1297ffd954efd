// A table of edge-case values, and rules whose boundaries fall on them.

const QUOTED_COLUMN = 'it\'s a "name" `with` \\ marks';
const SPECIAL_CHARACTER_NAMES = [
  "Basic",
  "O'Brien",
  'say "hi"',
  "back\\slash",
  "50% [off]*?",
  "two\nlines",
  "$" + "{x}",
];
const NON_ASCII_NAMES = ["Café [1]*", "ΟΔΟΣ", "İzmir", "Straße", "Москва", "東京"];
const getSpellingVariants = (name) => [
  name,
  name.toUpperCase(),
  name.toLowerCase(),
  ` ${name}\t`,
  `${name}\u00a0`,
];
const getTimestamp = (index) => new Date(Date.UTC(2023, 11, 28, 0, 30) + index * 31.5 * 3600_000);

/** Each column's SQL type, and the values that its cells are sampled from. */
export const columns = {
  x: [
    "DOUBLE",
    [0.1, 0.2, 0.3, 0.30000000000000004, 0.7, -2.5, 1e-9, 1e21, 123456.78901234567, null],
  ],
  y: ["DOUBLE", [0, 0.1, 0.2, 0.6, -0.1, null]],
  count: ["BIGINT", [0, 1, 3, 7, 1700000000000, 1700000000001, null]],
  [QUOTED_COLUMN]: [
    "TEXT",
    [...SPECIAL_CHARACTER_NAMES.flatMap(getSpellingVariants), "other", "", " ", null],
  ],
  city: [
    "TEXT",
    [
      ...NON_ASCII_NAMES.flatMap(getSpellingVariants),
      "Cafe [1]*",
      "Café 1",
      "οδοσ",
      "STRAẞE",
      null,
    ],
  ],
  code: ["TEXT", ["007", "7", "A1", "B2", null]],
  grade: ["DOUBLE", [1, 2, 2.5, 30000000, null]],
  member: ["BOOLEAN", [true, false, null]],
  at: [
    "TIMESTAMP",
    [...Array(60).keys()]
      .map((index) => getTimestamp(index).toISOString().slice(0, 19).replace("T", " "))
      .concat(null),
  ],
};

let randomState = 1;
function pickRandom(values) {
  randomState = (randomState * 48271) % 2147483647;
  return values[randomState % values.length];
}

export const rows = Array.from({ length: 600 }, () =>
  Object.values(columns).map(([, values]) => pickRandom(values)),
);

const formatCsvCell = (value) =>
  typeof value === "string" ? `"${value.replaceAll('"', '""')}"` : (value ?? "");
export const csv = [Object.keys(columns), ...rows]
  .map((row) => `${row.map(formatCsvCell).join(",")}\n`)
  .join("");

const createFeatureFactory = (kind) => (name) => ({ name, column: name, kind });
const createDatePartFeature = (name, kind) => ({ name, column: "at", part: name, kind });
const features = [
  ...["x", "y", "count"].map(createFeatureFactory("numeric")),
  ...[QUOTED_COLUMN, "city", "code", "grade", "member"].map(createFeatureFactory("nominal")),
  createDatePartFeature("weekday", "nominal"),
  createDatePartFeature("month", "nominal"),
  createDatePartFeature("hour", "numeric"),
  createDatePartFeature("instant", "numeric"),
];

const createSumTerms = (weights) =>
  Object.entries(weights).map(([feature, weight]) => ({ feature, weight }));
const createMembershipConditions = (feature, names) => [
  { feature, in: names },
  { feature, not_in: names },
];
const conditions = [
  { feature: "x", above: 0.1, at_most: 0.3 },
  { feature: "x", above: 0.3 },
  { feature: "x", above: -2.5, at_most: 1e-9 },
  { feature: "x", at_most: 123456.78901234567 },
  { feature: "count", above: 1700000000000 },
  { feature: "y" },
  { sum: createSumTerms({ x: 1, y: 1 }), at_most: 0.3 },
  { sum: createSumTerms({ count: 0.1, y: 1, x: -1 }), above: 0 },
  { sum: createSumTerms({ x: -1, y: -3, count: 0.1 }), above: -0.5, at_most: 0.1 },
  ...createMembershipConditions(QUOTED_COLUMN, SPECIAL_CHARACTER_NAMES),
  ...createMembershipConditions(QUOTED_COLUMN, ["basic", null]),
  ...createMembershipConditions("city", NON_ASCII_NAMES),
  ...createMembershipConditions("city", ["οδοσ", null]),
  ...createMembershipConditions("code", ["007"]),
  ...createMembershipConditions("grade", ["1", "2.5", "30000000"]),
  ...createMembershipConditions("grade", ["2", null]),
  ...createMembershipConditions("member", ["True"]),
  ...createMembershipConditions("weekday", ["Sunday", "Monday"]),
  ...createMembershipConditions("weekday", ["Saturday", null]),
  ...createMembershipConditions("month", ["December", "February"]),
  { feature: "hour", above: 0, at_most: 15 },
  { feature: "instant", above: getTimestamp(20).getTime() / 1000 },
];

const classes = ["it's \\ so", "no"];

function createModel(rules, edited = false) {
  return {
    format: "hoeffding-rules/rules",
    version: 1,
    learner: "rule-list",
    edited,
    label: { column: "label", classes },
    features,
    ordered: true,
    rules: rules.map((rule, id) => ({
      number: id + 1,
      id,
      class: classes[id % 2],
      confidence: 0.9,
      abstains: false,
      ...rule,
    })),
  };
}

const conjunctiveRules = conditions.map((condition, index) => ({
  conditions: [condition, conditions[(index * 7 + 3) % conditions.length], pickRandom(conditions)],
  abstains: index % 5 === 0,
}));

/** Named JSON exports. `splitsRows` means that the rows get more than one distinct prediction. */
export const testCases = [
  ...conditions.map((condition) => ({
    name: JSON.stringify(condition),
    model: createModel([{ conditions: [condition] }]),
    splitsRows: true,
  })),
  {
    name: "an edited list",
    model: createModel([...conjunctiveRules, { conditions: [] }], true),
    splitsRows: true,
  },
  { name: "a default rule alone", model: createModel([{ conditions: [] }]) },
  { name: "no rules", model: createModel([]) },
];
