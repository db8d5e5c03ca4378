"""The annotator's side: leases, answers, and what each kind of round asks."""
