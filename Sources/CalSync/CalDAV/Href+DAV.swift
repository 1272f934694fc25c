import CalSupport
import Foundation

extension Href {
    /// From a calendar's URL or an item's path. The key is the path, decoded once and without a final slash.
    init(dav spelling: String) {
        var (server, path) = spelling.splitAfterServer
        if !server.isEmpty {
            path = String(utf8: path.utf8.prefix { $0 != "?" })
        }

        var key = path.unescapedBytes
        while key.last == UInt8(ascii: "/") {
            key.removeLast()
        }
        self.init(spelling: spelling, key: key)
    }

    init(collection url: URL) {
        self.init(dav: url.absoluteString)
    }

    /// The path that a reference stands for, in an answer from the collection at `base`.
    init(member reference: String, base: URL) {
        let (server, path) = reference.splitAfterServer
        if path.utf8.first == UInt8(ascii: "/") {
            self.init(dav: path)
        } else if !server.isEmpty {
            self.init(dav: "/")
        } else {
            let folder = base.asCollection
            self.init(dav: folder.resolving("./" + reference.escapedForURL(keeping: ""))?.spelledPath ?? "/")
        }
    }

    /// Whether it is under a collection, and cannot climb out of it.
    func isInside(_ collection: Href) -> Bool {
        let slash = UInt8(ascii: "/")
        guard key.count > collection.key.count, key[collection.key.count] == slash, key.starts(with: collection.key)
        else { return false }
        return !key[collection.key.count...].split(separator: slash).contains { $0.elementsEqual("..".utf8) }
    }
}

extension URL {
    /// With a final slash.
    var asCollection: URL {
        let path = spelledPath
        guard path.utf8.last != UInt8(ascii: "/") else { return self }
        return withPath(path + "/") ?? self
    }
}
