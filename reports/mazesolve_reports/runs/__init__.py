"""Long runs: chunks of work, the workers that do them, and the folder that keeps them."""
