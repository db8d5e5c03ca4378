FROM python:3.11-slim

COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres,s3]" \
    && rm -r /source \
    && useradd --create-home tagbooth \
    && install -d -o tagbooth /data /data/engine /cache

USER tagbooth
ENV TAGBOOTH_HOME=/data TAGBOOTH_CACHE=/cache HF_HOME=/cache/huggingface PYTHONUNBUFFERED=1
ENTRYPOINT ["tagbooth"]
