package main

// The few calls of Extism's interface that this plugin needs. Extism's Go kit wraps the same ones.

//go:wasmimport extism:host/env input_length
func inputLength() uint64

//go:wasmimport extism:host/env input_load_u8
func inputByte(index uint64) uint32

//go:wasmimport extism:host/env alloc
func alloc(length uint64) uint64

//go:wasmimport extism:host/env store_u8
func storeByte(address uint64, value uint32)

//go:wasmimport extism:host/env output_set
func setOutput(address, length uint64)

//go:wasmimport extism:host/env error_set
func setError(address uint64)

func input() []byte {
	data := make([]byte, inputLength())
	for i := range data {
		data[i] = byte(inputByte(uint64(i)))
	}
	return data
}

// share copies data to where the host can read it, and returns its address.
func share(data []byte) uint64 {
	address := alloc(uint64(len(data)))
	for i, b := range data {
		storeByte(address+uint64(i), uint32(b))
	}
	return address
}
