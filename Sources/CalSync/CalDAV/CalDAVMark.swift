/// What tells that a calendar has changed. Its text says which kind it is.
enum CalDAVMark: Hashable, Sendable {
    /// Also gives the changes since (RFC 6578).
    case token(String)
    case ctag(String)

    private static let tokenPrefix: String = "token:"
    private static let ctagPrefix: String = "ctag:"

    /// The token in the text of a mark, if it is of that kind.
    static func token(in text: String?) -> String? {
        guard let text, text.utf8.starts(with: tokenPrefix.utf8) else { return nil }
        return String(decoding: text.utf8.dropFirst(tokenPrefix.utf8.count), as: UTF8.self)
    }

    var text: String {
        switch self {
        case .token(let token): Self.tokenPrefix + token
        case .ctag(let ctag): Self.ctagPrefix + ctag
        }
    }
}
