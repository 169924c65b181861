// What reviewing.py sends.

interface GradedMove {
  number: number;
  /** Its severity, or else its grade. */
  kind: string;
  /** The `kind` in words, with the cost. */
  grade: string;
  is_mistake: boolean;
  is_deciding: boolean;
  reason: string;
  chance: number | null;
  chance_in_words: string;
  /** What the steps that follow take for granted. */
  line_lead: string;
  /** The move, and what follows it. */
  played: Step[];
  /** A better move and what follows it, if there is one. */
  better: Step[];
}

interface Review {
  outcome: string;
  moves: GradedMove[];
  summary: string[];
  par_line: Step[];
}
