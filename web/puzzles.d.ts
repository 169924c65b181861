// puzzle_lists.py

interface ListedPuzzle {
  name: string;
  title: string;
  task: string;
  turns: number;
  grade: string;
  number?: number; // these two only for a shipped one
  state?: string | null;
}

interface PracticeList {
  daily: { grade: string; state: string | null };
  practice: ListedPuzzle[]; // those not yet solved
  practised: number;
}
