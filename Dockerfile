ARG BUILDER_IMAGE=rust:1.95-bookworm
FROM ${BUILDER_IMAGE} AS build
WORKDIR /build
COPY . .
# Naming the target keeps static linking away from procedural macros, which must stay dynamic.
RUN target="$(rustc --print host-tuple)" \
 && RUSTFLAGS="-C target-feature=+crt-static" cargo build --release --locked --bin fractald --target "$target" \
 && cp "target/$target/release/fractald" /fractald

FROM scratch
COPY --from=build /fractald /fractald
USER 65532:65532
ENV FRACTALD_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s CMD ["/fractald", "healthcheck"]
ENTRYPOINT ["/fractald"]
