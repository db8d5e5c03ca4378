"""The pages of rounds, a module for each tab. The annotator's page is in `work`."""
