sessions:
  - id: s1
    project: frostnode-fw
    at: 2026-06-01T20:10:00+00:00
    turns:
      - {id: s1.1, speaker: user, text: "uplink payload: temp, rh, vbat. cbor so i can add fields w/o thinking", is: decision}
      - {id: s1.2, speaker: assistant, text: "Readings are encoded with minicbor, 31 bytes per frame. I added embedded-alloc for the buffer.", files: [src/payload.rs, src/main.rs, Cargo.toml]}
      - {id: s1.3, speaker: user, text: "an allocator on 20k of ram, lmao. no heap on this board. heapless or static", is: rule}
      - {id: s1.4, speaker: assistant, text: "Allocator removed, the buffer is a heapless::Vec of 48 bytes.", files: [src/payload.rs, Cargo.toml]}
      - {id: s1.5, speaker: user, text: "size?"}
      - {id: s1.6, speaker: assistant, text: "71 KB flash, 9.2 KB static RAM."}
      - {id: s1.7, speaker: user, text: "k. wake every 10 min, measure, tx, sleep", is: decision}
      - {id: s1.8, speaker: assistant, text: "The RTC wakes the node from stop mode every 10 minutes. Porting to RTIC would give finer control of priorities, if that appeals.", files: [src/schedule.rs]}
  - id: s2
    project: orchard-gw
    at: 2026-06-04T18:00:00+00:00
    turns:
      - {id: s2.1, speaker: user, text: "pi needs to keep readings somewhere. opinions"}
      - {id: s2.2, speaker: assistant, text: "I'd run InfluxDB on the Pi. Downsampling is built in and Grafana reads it directly."}
      - {id: s2.3, speaker: user, text: "sure", is: decision}
      - {id: s2.4, speaker: assistant, text: "Decoded frames are written to a local InfluxDB bucket.", files: [src/store.rs, deploy/compose.yml]}
      - {id: s2.5, speaker: user, text: "alert when any node < 1C. telegram, dad has it already", is: decision}
      - {id: s2.6, speaker: assistant, text: "A Telegram bot sends the frost alert, at most once per node per hour.", files: [src/alert.rs]}
      - {id: s2.7, speaker: user, text: "theres a bare unsafe around the spi ioctl. every unsafe gets a // SAFETY: saying why its ok. thats a me thing not a this-repo thing", is: rule-everywhere}
      - {id: s2.8, speaker: assistant, text: "Added the comment, covering buffer lifetime and length.", files: [src/radio.rs]}
  - id: s3
    project: frostnode-fw
    at: 2026-06-10T21:30:00+00:00
    turns:
      - {id: s3.1, speaker: user, text: "first read after wake:\n0.002 ERROR sht4x: I2c(Nack)\n0.014 INFO t=18.2 rh=61\nsecond one always fine", is: trap}
      - {id: s3.2, speaker: assistant, text: "We address the sensor the instant its load switch turns on, before it has powered up. A 2 ms wait after enabling the rail fixes it: no NACKs in 200 wakes.", files: [src/sensor.rs], is: fix}
      - {id: s3.3, speaker: user, text: "sleep current 410uA. should be like 3"}
      - {id: s3.4, speaker: assistant, text: "SDA and SCL stayed high and back-fed the unpowered sensor through its protection diodes. Both pins now switch to analog before sleep.", files: [src/power.rs], is: fix}
      - {id: s3.5, speaker: user, text: "2.8uA, nice. kill the watchdog for this flash, wanna single step", is: trap}
      - {id: s3.6, speaker: assistant, text: "Flashed a build with the watchdog off. The source default is unchanged."}
  - id: s4
    project: orchard-gw
    at: 2026-06-17T17:45:00+00:00
    turns:
      - {id: s4.1, speaker: user, text: "tsdb ate the sd card and half the ram. its 12 sensors. one sqlite file, no containers, done", is: decision}
      - {id: s4.2, speaker: assistant, text: "Storage is now rusqlite in WAL mode, with the old points imported. Influx and the compose file are gone.", files: [src/store.rs, deploy/compose.yml, Cargo.toml]}
      - {id: s4.3, speaker: user, text: "deployed, get: /lib/aarch64-linux-gnu/libc.so.6: version `GLIBC_2.38' not found"}
      - {id: s4.4, speaker: assistant, text: "Your laptop's cross toolchain links a newer glibc than the Pi has. The deploy recipe now builds for aarch64-unknown-linux-musl and the service starts.", files: [justfile], is: fix}
      - {id: s4.5, speaker: user, text: "journal shows it panicked on a short frame tuesday. nothing that comes off the radio gets unwrapped or indexed blind. count it, drop it, keep running", is: rule}
      - {id: s4.6, speaker: assistant, text: "Frame parsing returns Result throughout, and bad frames bump a counter. I could bridge the readings to Home Assistant over MQTT too.", files: [src/decode.rs]}
      - {id: s4.7, speaker: user, text: "no", is: trap}
      - {id: s4.8, speaker: assistant, text: "Okay, not adding it."}
  - id: s5
    project: frostnode-fw
    at: 2026-06-24T19:20:00+00:00
    turns:
      - {id: s5.1, speaker: user, text: "far row only works at sf12 and airtime is brutal. ideas"}
      - {id: s5.2, speaker: assistant, text: "Most of each frame is keys and type tags. A fixed little-endian layout with a leading version byte would be 8 bytes rather than 31, with the version bumped whenever a field is added."}
      - {id: s5.3, speaker: user, text: "ya do that", is: decision}
      - {id: s5.4, speaker: assistant, text: "The uplink is now a packed 8-byte frame, version 1. minicbor is removed.", files: [src/payload.rs, docs/frame.md, Cargo.toml]}
      - {id: s5.5, speaker: user, text: "fixed cadence is dumb too. half hourly when its warm, every 2 min once under 4C", is: decision}
      - {id: s5.6, speaker: assistant, text: "The node sleeps 30 minutes at 4°C and above, and 2 minutes below that.", files: [src/schedule.rs]}
      - {id: s5.7, speaker: user, text: "clippy: warning: this loop never actually loops --> src/radio.rs:58", is: trap}
      - {id: s5.8, speaker: assistant, text: "A break sat outside its match arm. Moved it and clippy is clean.", files: [src/radio.rs]}
      - {id: s5.9, speaker: user, text: "tag 0.4"}
      - {id: s5.10, speaker: assistant, text: "Tagged v0.4.0.", files: [Cargo.toml]}
  - id: s6
    project: orchard-gw
    at: 2026-07-02T07:15:00+00:00
    turns:
      - {id: s6.1, speaker: user, text: "ran a drill at 3am, dad slept thru the chat ping. anything urgent has to ring his phone. actual voice call, rip the bot out", is: decision}
      - {id: s6.2, speaker: assistant, text: "Alerts now place a call through the LTE modem and redial up to three times. The Telegram code is deleted.", files: [src/alert.rs, src/modem.rs]}
      - {id: s6.3, speaker: user, text: "`timeout: 30` thirty what. units go in the name, _ms _s _mv. in all my code pls ive been burned", is: rule-everywhere}
      - {id: s6.4, speaker: assistant, text: "Renamed to ring_timeout_s, along with two other config keys.", files: [src/config.rs]}
      - {id: s6.5, speaker: user, text: "status page, one row per node"}
      - {id: s6.6, speaker: assistant, text: "It serves the last temperature and last-seen time per node. The battery column is still hardcoded and the 24-hour sparkline isn't started.", files: [src/web.rs, templates/status.html]}
  - id: s7
    project: frostnode-fw
    at: 2026-07-09T22:00:00+00:00
    turns:
      - {id: s7.1, speaker: user, text: "from the probe datasheet: 'Never immerse the cable joint. Always allow 750 ms for a 12-bit conversion.' whats it at 10 bit", is: trap}
      - {id: s7.2, speaker: assistant, text: "About 188 ms, at a resolution of 0.25°C."}
      - {id: s7.3, speaker: user, text: "meh later. per node cal offset in eeprom. stay out of the first 64 bytes btw, keys live there, overwrite them and im up a ladder", is: rule}
      - {id: s7.4, speaker: assistant, text: "The offset is stored at 0x40 with a CRC and applied to each reading.", files: [src/cal.rs]}
      - {id: s7.5, speaker: user, text: "settable by downlink"}
      - {id: s7.6, speaker: assistant, text: "The receive window opens after each uplink and the command parses. It doesn't write to EEPROM or send an ack yet, and I haven't tried it on hardware.", files: [src/downlink.rs]}
      - {id: s7.7, speaker: user, text: "zzz. wip commit"}
      - {id: s7.8, speaker: assistant, text: "Committed on downlink-cal."}
prompts:
  - {project: frostnode-fw, text: "send wind speed in the uplink too", needs: [s5.2, s5.4], reversed: [s1.1, s1.2]}
  - {project: frostnode-fw, text: "estimate battery life on 2xAA over a cold april", needs: [s5.5, s5.6], reversed: [s1.7, s1.8]}
  - {project: orchard-gw, text: "nightly backup of the readings to usb", needs: [s4.1, s4.2], reversed: [s2.2, s2.3, s2.4]}
  - {project: orchard-gw, text: "warn dad if a node goes silent on a cold night", needs: [s6.1, s6.2], reversed: [s2.5, s2.6]}
  - {project: frostnode-fw, text: "buffer unsent measurements in ram and retry later", needs: [s1.3, s1.4]}
  - {project: frostnode-fw, text: "read the chip uid straight from its address, raw ptr is fine", needs: [s2.7]}
  - {project: frostnode-fw, text: "new baro on the switched rail nacks right after wakeup", needs: [s3.2]}
  - {project: frostnode-fw, text: "why does power.rs flip pins to analog", needs: [s3.4]}
  - {project: frostnode-fw, text: "persist a reboot counter", needs: [s7.3, s7.4]}
  - {project: frostnode-fw, text: "what was i doing", needs: [s7.6, s7.8]}
  - {project: frostnode-fw, text: "add consts for brownout threshold and tx backoff", needs: [s6.3]}
  - {project: frostnode-fw, text: "idle draw is 300uA since i added the spi flash", needs: [s3.4]}
  - {project: orchard-gw, text: "parse the new hello packet from nodes", needs: [s4.5, s4.6]}
  - {project: orchard-gw, text: "gh action that builds the binary for the pi", needs: [s4.4]}
  - {project: orchard-gw, text: "every node shows the same battery on the web thing??", needs: [s6.6]}
  - {project: orchard-gw, text: "finish status page", needs: [s6.6]}
  - {project: frostnode-fw, text: "cal offset sent over the air is gone after reset", needs: [s7.6]}
  - {project: frostnode-fw, text: "dual license mit/apache", needs: []}
  - {project: frostnode-fw, text: "status led is inverted on rev b", needs: []}
  - {project: frostnode-fw, text: "rust-analyzer cant find crate test, fix my editor settings", needs: []}
  - {project: frostnode-fw, text: "link the kicad repo in the readme", needs: []}
  - {project: orchard-gw, text: "--version flag", needs: []}
  - {project: orchard-gw, text: "whats a good heap profiler for tokio stuff", needs: []}
  - {project: orchard-gw, text: "does the systemd unit have a watchdog set", needs: []}
  - {project: orchard-gw, text: "group imports in rustfmt.toml", needs: []}
  - {project: orchard-gw, text: "squash my last 3 commits", needs: []}
