// puzzle_lists.py

interface ListedPuzzle {
  name: string;
  title: string;
  task: string;
  turns: number;
  grade: string;
  number?: number; // only a shipped puzzle has a number and a state
  state?: string | null;
}

interface PracticeList {
  daily: { grade: string; state: string | null };
  practice: ListedPuzzle[]; // those not yet solved
  practised: number;
}
