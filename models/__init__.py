"""Small ONNX models and the runtime that scores them in batches."""
