"""Rounds of annotation: who answers what, and what comes of it.

From the top layer down: `views` and `api`; `forms` and `exchange` (imports and exports); `work` (an
annotator's leases and answers); `services` (a manager's changes); `analysis` (results and reports);
`kinds` (what each kind of round asks); `selectors`; `models`.
"""
