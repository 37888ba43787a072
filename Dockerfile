ARG BUILDER_IMAGE=rust:1.95-bookworm
FROM ${BUILDER_IMAGE} AS build
WORKDIR /build
# Naming the target, as both builds do, keeps static linking away from procedural macros, which must stay dynamic.
ENV RUSTFLAGS="-C target-feature=+crt-static"

# The dependencies get a layer of their own, built for an empty program, so that an edit in src does not rebuild them.
# Cargo reads no manifest whose benchmarks are missing.
COPY Cargo.toml Cargo.lock ./
COPY benches benches
RUN mkdir src && touch src/lib.rs && echo 'fn main() {}' >src/main.rs \
 && cargo build --release --locked --bin fractald --target "$(rustc --print host-tuple)" \
 && rm -r src

COPY src src
# Copied files keep their times, so without `touch` Cargo would take the empty program for current.
RUN touch src/lib.rs src/main.rs \
 && target="$(rustc --print host-tuple)" \
 && cargo build --release --locked --bin fractald --target "$target" \
 && cp "target/$target/release/fractald" /fractald

FROM scratch
COPY --from=build /fractald /fractald
USER 65532:65532
ENV FRACTALD_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s CMD ["/fractald", "healthcheck"]
ENTRYPOINT ["/fractald"]
