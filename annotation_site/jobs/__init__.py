"""Background work that a manager can watch.

Apps use `services.start_job` and `uploads`. The setting `JOB_KINDS` names each job's function.
"""
