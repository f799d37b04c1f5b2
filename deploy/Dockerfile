# From the repository's root: docker build -f deploy/Dockerfile -t arcade .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /out/arcade ./cmd/arcade \
	&& install -d -m 0700 /out/data

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/arcade /arcade
COPY --from=build --chown=65532:65532 /out/data /data
USER 65532:65532
ENV ARCADE_DATA=/data SQLITE_TMPDIR=/data
VOLUME /data
EXPOSE 2222
ENTRYPOINT ["/arcade"]
CMD ["serve"]
