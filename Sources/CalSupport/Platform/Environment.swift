import CPlatform

package enum Environment {
    /// The variables of this process. `ProcessInfo` has the same, but its first use takes a tenth of a quick command.
    package static var current: [String: String] {
        var variables: [String: String] = [:]
        var entry = calkit_environment()

        while let text = entry?.pointee {
            entry = entry?.successor()

            let bytes = String(cString: text).utf8
            guard let equals = bytes.firstIndex(where: { $0 == "=" }) else { continue }
            variables[String(utf8: bytes[..<equals])] = String(utf8: bytes[bytes.index(after: equals)...])
        }
        return variables
    }
}
