import Foundation

/// A folder that is removed with everything in it when the test lets go of it.
package final class ScratchFolder: Sendable {
    package let url: URL

    package init() throws {
        url = FileManager.default.temporaryDirectory.appendingPathComponent("calkit-test-\(UUID().uuidString)")
        try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
    }

    deinit {
        try? FileManager.default.removeItem(at: url)
    }

    package subscript(name: String) -> URL { url.appendingPathComponent(name) }

    @discardableResult
    package func write(_ text: String, to name: String) throws -> URL {
        try FileManager.default.createDirectory(
            at: self[name].deletingLastPathComponent(), withIntermediateDirectories: true)
        try Data(text.utf8).write(to: self[name])
        return self[name]
    }
}
