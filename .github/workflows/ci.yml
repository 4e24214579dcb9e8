name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The binding is generated from, and checked against, Debian 12's vk.xml.
    container: golang:1.26-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: bash .ci/run

  emulated:
    runs-on: ubuntu-24.04
    container: golang:1.26-bookworm
    timeout-minutes: 45
    env:
      GOFLAGS: -buildvcs=false
      XDG_CACHE_HOME: /tmp/cache # Wine wants a folder that its user owns
    steps:
      - uses: actions/checkout@v5
      - name: Install
        run: |
          apt-get update
          apt-get install -y --no-install-recommends libvulkan1 mesa-vulkan-drivers xvfb xauth \
            wine wine64 binutils-mingw-w64-x86-64 qemu-user libc6-arm64-cross
      - run: scripts/qemu.sh
      - run: scripts/wine.sh -rounds 5
      - name: Run steady on each simulated device
        run: |
          for device in discrete moltenvk nobc least slow; do
            PLATEAU_DEVICE=$device go run -tags simulate ./examples/steady -rounds 5
          done

  macos:
    runs-on: macos-15
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: brew install molten-vk
      - run: go vet ./...
      - run: go test ./internal/hostalloc ./internal/procmem
      - run: go run ./cmd/plateau info
      - run: go test -run NoRunLoop ./internal/hardening
        env:
          PLATEAU_SOAK: "1"
      - run: go run ./examples/steady

  windows:
    runs-on: windows-2025
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: msys2/setup-msys2@v2
        id: msys2
        with:
          msystem: UCRT64
          install: mingw-w64-ucrt-x86_64-mesa mingw-w64-ucrt-x86_64-vulkan-loader
      # The runner is elevated, so the loader ignores VK_DRIVER_FILES and reads only the registry.
      - name: Register lavapipe
        env:
          UCRT: ${{ steps.msys2.outputs.msys2-location }}\ucrt64
        run: |
          $manifest = Get-ChildItem $env:UCRT -Recurse -Filter lvp_icd*.json | Select-Object -First 1
          reg add HKLM\SOFTWARE\Khronos\Vulkan\Drivers /v $manifest.FullName /t REG_DWORD /d 0 /f
          if (-not (Test-Path C:\Windows\System32\vulkan-1.dll)) { Copy-Item $env:UCRT\bin\vulkan-1.dll C:\Windows\System32 }
          Add-Content $env:GITHUB_PATH $env:UCRT\bin
      - run: go vet ./...
      - run: go test ./internal/hostalloc ./internal/procmem
      - run: go run ./cmd/plateau info
      - run: go run ./examples/steady
