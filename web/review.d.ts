// What reviewing.py sends.

interface GradedMove {
  number: number;
  grade: string;
  verdict: string;
  reason: string | null;
  chance: number | null;
  lost: number | null;
  deciding: boolean;
  played: Step;
  better: Step | null;
}

interface Review {
  moves: GradedMove[];
  summary: string[];
  par_line: Step[];
}
