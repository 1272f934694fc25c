/// Files that are written into an event. A large one stays on its series, and is not copied into each new override.
package enum LargeAttachments {
    /// The bytes from which a line counts as large.
    package static let threshold: Int = 64 << 10

    static func includes(name: String, value: String) -> Bool {
        value.utf8.count >= threshold && name == "ATTACH"
    }
}
