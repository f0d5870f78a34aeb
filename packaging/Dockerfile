# The one image of every service in docker-compose.yml.
FROM debian:12-slim AS build
WORKDIR /src
COPY packaging/install-packages.sh packaging/
RUN packaging/install-packages.sh build
COPY . .
RUN make all BUILD=/opt/cterm \
    && packaging/install-claude.sh /opt/claude/bin \
    && rm -r /opt/cterm/obj

FROM debian:12-slim
COPY packaging/install-packages.sh /tmp/
RUN /tmp/install-packages.sh run image && rm -r /tmp/install-packages.sh /var/lib/apt/lists/*
COPY packaging/compose/prepare-image.sh /tmp/
RUN /tmp/prepare-image.sh && rm /tmp/prepare-image.sh
COPY --from=build /opt/claude/bin/claude /usr/local/bin/
COPY --from=build /opt/cterm /opt/cterm
COPY packaging/compose/service.sh /usr/local/bin/cterm-service
ENV LANG=C.UTF-8
ENTRYPOINT ["cterm-service"]
