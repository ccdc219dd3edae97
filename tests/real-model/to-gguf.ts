// Turns a SmolLM2 folder into the GGUF file that llama.cpp loads. Its own converter needs PyTorch.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const [folder, output] = process.argv.slice(2);
const json = (name: string) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
const [config, tokenizer] = [json('config.json'), json('tokenizer.json')];

const ALIGNMENT = 32;
const [U32, I32, F32, BOOL, STRING, ARRAY] = [4, 5, 6, 7, 8, 9];
const [NORMAL_TOKEN, CONTROL_TOKEN] = [1, 3];
const NAMES: Record<string, string> = {
  'model.embed_tokens': 'token_embd',
  'model.norm': 'output_norm',
  'model.layers': 'blk',
  input_layernorm: 'attn_norm',
  post_attention_layernorm: 'ffn_norm',
  'self_attn.q_proj': 'attn_q',
  'self_attn.k_proj': 'attn_k',
  'self_attn.v_proj': 'attn_v',
  'self_attn.o_proj': 'attn_output',
  'mlp.gate_proj': 'ffn_gate',
  'mlp.up_proj': 'ffn_up',
  'mlp.down_proj': 'ffn_down',
};

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const f32 = (value: number) => Buffer.from(Float32Array.of(value).buffer);
const string = (text: string) => Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
const array = (type: number, items: Buffer[]) => Buffer.concat([u32(type), u64(items.length), ...items]);
const padded = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

function metadata(): [key: string, type: number, value: Buffer][] {
  const ids: Record<string, number> = tokenizer.model.vocab;
  const tokens = Object.keys(ids).sort((a, b) => ids[a] - ids[b]);
  const controls = new Set(tokenizer.added_tokens.map((added: { content: string }) => added.content));
  const kinds = tokens.map((token) => u32(controls.has(token) ? CONTROL_TOKEN : NORMAL_TOKEN));
  const merges = tokenizer.model.merges.map((pair: string | string[]) => string([pair].flat().join(' ')));
  return [
    ['general.architecture', STRING, string('llama')],
    ['llama.block_count', U32, u32(config.num_hidden_layers)],
    ['llama.context_length', U32, u32(config.max_position_embeddings)],
    ['llama.embedding_length', U32, u32(config.hidden_size)],
    ['llama.feed_forward_length', U32, u32(config.intermediate_size)],
    ['llama.attention.head_count', U32, u32(config.num_attention_heads)],
    ['llama.attention.head_count_kv', U32, u32(config.num_key_value_heads)],
    ['llama.attention.layer_norm_rms_epsilon', F32, f32(config.rms_norm_eps)],
    ['llama.rope.freq_base', F32, f32(config.rope_theta)],
    ['tokenizer.ggml.model', STRING, string('gpt2')],
    ['tokenizer.ggml.pre', STRING, string('smollm')],
    ['tokenizer.ggml.tokens', ARRAY, array(STRING, tokens.map(string))],
    ['tokenizer.ggml.token_type', ARRAY, array(I32, kinds)],
    ['tokenizer.ggml.merges', ARRAY, array(STRING, merges)],
    ['tokenizer.ggml.bos_token_id', U32, u32(config.bos_token_id)],
    ['tokenizer.ggml.eos_token_id', U32, u32(config.eos_token_id)],
    ['tokenizer.ggml.add_bos_token', BOOL, Buffer.of(0)],
    ['tokenizer.chat_template', STRING, string(json('tokenizer_config.json').chat_template)],
  ];
}

/** As 32-bit floats, whose upper halves the stored bfloat16 values are. */
function tensors() {
  const file = readFileSync(join(folder, 'model.safetensors'));
  const start = 8 + Number(file.readBigUInt64LE());
  const { __metadata__, ...index } = JSON.parse(file.toString('utf8', 8, start));
  const entries = Object.entries<{ shape: number[]; data_offsets: number[] }>(index);
  return entries.map(([stored, { shape, data_offsets }]) => {
    const name = Object.entries(NAMES).reduce((name, [from, to]) => name.replace(from, to), stored);
    const [rows, columns = 1] = shape;
    const values = new Uint32Array(rows * columns);
    for (let row = 0; row < rows; row++) {
      const from = start + data_offsets[0] + 2 * columns * (/attn_[qk]/.test(name) ? storedRow(row) : row);
      for (let at = 0; at < columns; at++) values[row * columns + at] = file.readUInt16LE(from + 2 * at) << 16;
    }
    return { name, shape, data: padded(Buffer.from(values.buffer)) };
  });
}

/** llama.cpp rotates neighbouring rows of a head together, where the original pairs its two halves. */
function storedRow(row: number): number {
  const head = config.hidden_size / config.num_attention_heads;
  const within = row % head;
  return row - within + (within >> 1) + (within % 2) * (head / 2);
}

const [pairs, all] = [metadata(), tensors()];
const header = [Buffer.from('GGUF'), u32(3), u64(all.length), u64(pairs.length)];
for (const [key, type, value] of pairs) header.push(string(key), u32(type), value);
let offset = 0;
for (const { name, shape, data } of all) {
  header.push(string(name), u32(shape.length), ...shape.toReversed().map(u64), u32(0), u64(offset));
  offset += data.length;
}
writeFileSync(output, Buffer.concat([padded(Buffer.concat(header)), ...all.map((tensor) => tensor.data)]));
