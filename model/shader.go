package model

import "github.com/plateau/plateau/internal/ledger"

// A Shader is a handle to a game's own SPIR-V and the pipelines built from it. The zero Shader is the standard one.
type Shader ledger.Handle
