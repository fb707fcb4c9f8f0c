# The page, the physics engine and the decoders are built by npm, driven by a small Go program.
FROM --platform=$BUILDPLATFORM golang:1.26-alpine AS modules
WORKDIR /src
ENV CGO_ENABLED=0
COPY go.mod go.sum ./
COPY internal/npmbuild internal/npmbuild
RUN go build -o /prebuild ./internal/npmbuild/prebuild

FROM --platform=$BUILDPLATFORM node:22-alpine AS npm
WORKDIR /src
COPY --from=modules /prebuild /prebuild
COPY web web
COPY internal/physics internal/physics
COPY internal/files/decode internal/files/decode
RUN /prebuild web internal/physics internal/files/decode

FROM modules AS build
ARG TARGETOS TARGETARCH VERSION=dev
COPY . .
COPY --from=npm /src/web/prebuilt web/prebuilt
COPY --from=npm /src/internal/physics/prebuilt internal/physics/prebuilt
COPY --from=npm /src/internal/files/decode/prebuilt internal/files/decode/prebuilt
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    export GOOS=$TARGETOS GOARCH=$TARGETARCH && \
    go build -trimpath -ldflags "-s -w -X main.version=$VERSION" -o /out/ ./cmd/baize && \
    sh scripts/notices >/out/NOTICES.txt && cp LICENSE /out/ && mkdir -p /volume/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/ /
COPY --from=build --chown=65532:65532 /volume/ /
USER 65532:65532
# The cache holds the compiled physics engine, which makes a restart quick.
ENV BAIZE_DATA=/data XDG_CACHE_HOME=/data/cache PATH=/
VOLUME /data
EXPOSE 8080/tcp 8080/udp
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s CMD ["/baize", "health"]
ENTRYPOINT ["/baize"]
CMD ["serve"]
