import CalSupport

/// What a server has answered to an ``HTTPRequest``.
public struct HTTPResponse: Sendable {
    /// Such as 200 or 404.
    public let status: Int
    /// The header fields, by their names in lower case.
    public let headers: [String: String]
    /// The content, unpacked.
    public let body: [UInt8]

    /// An answer. The values of a field that came several times are to be joined with commas.
    public init(status: Int, headers: [String: String] = [:], body: [UInt8] = []) {
        self.status = status
        self.headers = Dictionary(headers.map { ($0.key.asciiLowercased, $0.value) }) { "\($0), \($1)" }
        self.body = body
    }

    /// The value of a header field, whatever the case of its name.
    public subscript(name: String) -> String? { headers[name.asciiLowercased] }
}
