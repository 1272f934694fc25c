import CalSupport

/// The name of an element. The prefix that it was written with is of no account.
struct XMLName: Hashable, Sendable {
    let namespace: String
    let local: String
}

/// An element with its text and children. WebDAV needs no attributes, so they are not kept.
struct XMLTree: Sendable {
    let name: XMLName
    var children: [XMLTree] = []
    /// The text that stands directly in it, as UTF-8.
    var bytes: [UInt8] = []

    /// Without the white space around it.
    var text: String {
        guard let first = bytes.firstIndex(where: { $0 > .space }), let last = bytes.lastIndex(where: { $0 > .space })
        else { return "" }
        return String(utf8: bytes[first...last])
    }

    /// The first child of that name.
    subscript(name: XMLName) -> XMLTree? { children.first { $0.name == name } }

    func all(_ name: XMLName) -> [XMLTree] {
        children.filter { $0.name == name }
    }
}
