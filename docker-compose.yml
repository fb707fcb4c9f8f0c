# docker compose up, then open http://localhost:8080. Settings are in docs/manual/self-hosting.md.
services:
  baize:
    image: baize
    build: .
    restart: unless-stopped
    ports:
      # Keep one number for both: a browser sends WebRTC to the port that served the page.
      - "8080:8080/tcp"
      - "8080:8080/udp"
    volumes:
      - data:/data
    stop_grace_period: 30s # to write every room
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
