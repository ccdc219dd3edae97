#!/usr/bin/env bash
# A conversation with a real model. LLAMA_SERVER and GGUF name a server and a model that you have;
# otherwise they are fetched into .tools: about 1.5 GB.
set -euo pipefail
cd "$(dirname "$0")/../.."

MODEL=HuggingFaceTB/SmolLM2-135M-Instruct
tools=$PWD/.tools

export LLAMA_SERVER=${LLAMA_SERVER:-$(command -v llama-server || echo "$tools/llama/bin/llama-server")}
if [[ ! -x $LLAMA_SERVER ]]; then
  conda=$(command -v micromamba mamba conda | head -1) || true
  "${conda:?Set LLAMA_SERVER, or put micromamba on PATH}" create --yes --quiet --prefix "$tools/llama" \
    --override-channels --channel conda-forge 'llama.cpp=*=cpu*'
fi

if [[ -z ${GGUF:-} ]]; then
  export GGUF=$tools/model/model.gguf
  if [[ ! -f $GGUF ]]; then
    for file in config.json tokenizer.json tokenizer_config.json model.safetensors; do
      curl --fail --silent --show-error --location --create-dirs --output "$tools/model/$file" \
        "https://huggingface.co/$MODEL/resolve/main/$file"
    done
    npx tsx tests/real-model/to-gguf.ts "$tools/model" "$GGUF"
  fi
fi

cargo test --locked --test sidecar real_model -- --ignored --nocapture
