/// A value that is encoded as its description, such as `"2014-09-02"`.
public protocol TextCodable: Codable, LosslessStringConvertible {}

extension TextCodable {
    /// Decodes the value from its description.
    public init(from decoder: any Decoder) throws {
        let container = try decoder.singleValueContainer()
        let text = try container.decode(String.self)
        guard let value = Self(text) else {
            throw DecodingError.dataCorruptedError(in: container, debugDescription: "\"\(text)\" is no \(Self.self)")
        }
        self = value
    }

    /// Encodes the value as its description.
    public func encode(to encoder: any Encoder) throws {
        var container = encoder.singleValueContainer()
        try container.encode(description)
    }
}
