FROM node:22-bookworm-slim AS node

FROM python:3.13-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm && python -m venv /opt/yukon
WORKDIR /source
COPY requirements/run.txt requirements/
RUN /opt/yukon/bin/pip install --no-cache-dir --no-deps -r requirements/run.txt
COPY . .
RUN /opt/yukon/bin/pip install --no-cache-dir --no-deps --no-build-isolation . \
    && /opt/yukon/bin/pip uninstall --yes babel cython setuptools

FROM python:3.13-slim-bookworm
RUN useradd --uid 10001 --create-home yukon && install -d -o yukon -g yukon /data
COPY --from=build /opt/yukon /opt/yukon
ENV PATH=/opt/yukon/bin:$PATH YUKON_DATA_DIR=/data PYTHONUNBUFFERED=1
USER yukon
WORKDIR /home/yukon
EXPOSE 8000
CMD ["yukon", "serve", "--host", "0.0.0.0"]
