FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION=dev
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -ldflags="-s -w -X mc.k8s.lex.la/minecraft-operator/internal/core/settings.Version=$VERSION" -o /out/ ./cmd/manager ./cmd/agent

FROM gcr.io/distroless/static:nonroot
LABEL org.opencontainers.image.title=minecraft-operator org.opencontainers.image.licenses=Apache-2.0
COPY --from=build /out/manager /out/agent /
USER 65532:65532
ENTRYPOINT ["/manager"]
