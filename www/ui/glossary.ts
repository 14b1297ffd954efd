/** The user-facing definition of each technical term on the page. */
export const GLOSSARY = {
  abstains:
    "The learner gives no answer where no rule applies, or where the rule that applies is not sure enough.",
  "always guessing":
    "The score of ignoring every column and always giving the commonest class. Rules are only useful if they beat it.",
  backtest:
    "For rows in time order: rules are fitted at several earlier points, and each set is tested, unchanged, on the rows that came next.",
  "base rate": "The share of all rows that have this class, whatever the rule says.",
  caught: "Of all the cases of the class being explained, the share that this rule finds.",
  coverage: "The share of all rows to which the rule applies.",
  "cross-validation":
    "The rows are split into parts, called folds. Each fold is predicted by rules that were fitted to the other folds. The rules shown are then fitted to all of them.",
  drift:
    "A change, part-way through the rows, in what leads to each class. Old rules stop being right.",
  estimate:
    "The score to expect from the final rules on new rows. It is measured only on rows that the tested rules were not fitted to.",
  "held-out rows":
    "Rows that were set aside before learning began. The rules never saw them, so they show how the rules will do on new rows.",
  interval:
    "The range in which the true figure probably lies, given how few rows it was measured on (a 95% Wilson interval). For a backtest, it also includes the score of every test.",
  lift: "How many times likelier the class is among the rule's rows than among all rows.",
  precision:
    "Of the rows to which the rule applies, the share that really have its class. The range beneath it is where the true figure probably lies (a 95% interval).",
  recurs:
    "Cross-validation fits the rules again for each fold. This counts the folds in which a rule for much the same rows was found. A rule that seldom recurs may be due to chance.",
  prequential:
    "The score of the running learner, which predicts each row and then learns its label. Exported rules no longer learn, so they have their own estimate.",
  "tested first":
    "Each row is predicted before its label is learned, so every figure is measured on rows that the learner had not yet seen.",
  "balanced accuracy":
    "The mean over the classes of the share of each that is guessed right, so that a rare class counts as much as a common one.",
  "loss band":
    "The paper's ζ: how much more often the first learner's answers are right than this one's.",
  kappa:
    "Accuracy rescaled so that 0 is guessing at random with the same class shares, and 1 is perfect.",
  "temporal kappa":
    "Accuracy rescaled so that 0 is repeating the previous label, and 1 is perfect.",
  steps: "The mean number of conditions that a person must read to check one answer.",
  separation:
    "The silhouette: how much nearer a row is to its own group than to the next. Near 0 the groups run together, and near 1 they are far apart.",
  agreement:
    "The adjusted Rand index: how well the groups match a label that played no part in finding them. 0 is chance, and 1 is a perfect match.",
} as const;

export type GlossaryKey = keyof typeof GLOSSARY;
