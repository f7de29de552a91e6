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
# Docker restarts at once, and Discord resets the token of a bot that connects 1,000 times in a day.
ENTRYPOINT ["entreat", "--pause-on-failure", "120"]
CMD ["run"]
