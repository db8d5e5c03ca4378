"""From a photo to finished avatars. The command and the model server take the same steps.

1. `options` checks what the caller asks for.
2. `preparation` crops the face, and frames it for each predictor.
3. The predictors give a `CombinedPrediction`, and `colours` combines that with the pixels.
4. `matcher` ranks and draws assets, or `appearance` gives the tags of a 3D figure.
5. `entries` writes the result as JSON.

Every module is public. `local` runs all the steps in this process, for the command.
"""
