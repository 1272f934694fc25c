/// What proves who the user is. Printing or dumping it shows no secret.
enum Credential: Sendable, CustomStringConvertible, CustomReflectable {
    case password(user: String, String)
    case token(String)

    var description: String {
        switch self {
        case .password(let user, _): "the password of \(user)"
        case .token: "a token"
        }
    }

    var customMirror: Mirror { Mirror(self, children: [:]) }
}
