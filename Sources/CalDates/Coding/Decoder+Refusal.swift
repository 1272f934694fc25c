extension Decoder {
    /// The error for a value here that is well formed, but breaks a rule of its type.
    package func refusal(_ reason: String) -> DecodingError {
        .dataCorrupted(DecodingError.Context(codingPath: codingPath, debugDescription: reason))
    }
}

extension Array {
    /// Coded forms leave empty lists out.
    package var unlessEmpty: [Element]? {
        guard !isEmpty else { return nil }
        return self
    }
}
