FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo install --locked --path . --root /built && mkdir /data

FROM debian:bookworm-slim
COPY --from=build /built/bin/entreat /usr/local/bin/entreat
COPY --from=build --chown=10001:10001 /data /data
USER 10001:10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["entreat"]
CMD ["run"]
