# `bentoml build` packs the model server. serving/bento.py adds its models and its requirements.
# This cannot go into pyproject.toml, from where BentoML would take the site's requirements too.
name: tagbooth
description: "The tagbooth model server: photos to tags, 2D avatars and 3D avatars."
service: serving.bento:service
include: [/serving/, /models/, /avatar_engine/, /fixtures/, /LICENSE]
models:
  - {tag: "tagbooth-models:latest", alias: prepared}
envs:
  - {name: BENTOML_DO_NOT_TRACK, value: "true"}
