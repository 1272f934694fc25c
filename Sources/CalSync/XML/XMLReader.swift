import CalSupport
import Foundation

/// Reads a document with expat. A `DOCTYPE` is refused, so there are no entities to expand or to fetch.
final class XMLReader {
    enum Failure: Error {
        /// Cut off, or not XML.
        case malformed
        case hasDoctype
        /// Deeper or larger than any calendar server's answer.
        case excessive
    }

    static let deepestNesting: Int = 32
    private static let mostElements: Int = 8_000_000
    /// In one child of the root, which is all that is held at a time.
    private static let mostElementsInChild: Int = 100_000
    private static let longestName: Int = 512
    private static let chunkSize: Int = 1 << 14
    /// Bounds the length of a tag or a comment, on which expat's time and memory are quadratic.
    private static let mostChunksWithoutEvent: Int = 4
    /// Between the namespace and the local name. Neither can hold it.
    private static let separator: UInt8 = .lineFeed

    private let expat: Expat
    private let parser: Expat.Parser
    private let takeChild: (XMLTree) -> Void

    /// The root stays after it has ended.
    private var open: [XMLTree] = []
    private var elementCount: Int = 0
    private var elementCountInChild: Int = 0
    private var chunksWithoutEvent: Int = 0
    private var failure: Failure?

    private init(takeChild: @escaping (XMLTree) -> Void) throws {
        expat = try Expat.shared.get()
        guard let parser = expat.create(nil, CChar(Self.separator)) else { throw Failure.excessive }
        self.parser = parser
        self.takeChild = takeChild
    }

    deinit {
        expat.free(parser)
    }

    /// Hands over each child of the root as it ends, and gives the root's name.
    ///
    /// - Throws: A `Failure`, after which the children count for nothing, or a `SyncError` if expat is missing.
    static func read(_ bytes: [UInt8], eachChild: @escaping (XMLTree) -> Void) throws -> XMLName {
        let reader = try XMLReader(takeChild: eachChild)
        reader.setHandlers()

        // Some servers print a blank line before the declaration.
        let start = bytes.firstIndex { $0 > .space || $0 == 0 } ?? bytes.count
        try bytes[start...].withUnsafeBytes { try reader.parse($0) }

        guard let root = reader.open.first else { throw Failure.malformed }
        return root.name
    }

    private func parse(_ bytes: UnsafeRawBufferPointer) throws {
        for offset in stride(from: 0, to: bytes.count, by: Self.chunkSize) {
            chunksWithoutEvent += 1
            guard chunksWithoutEvent <= Self.mostChunksWithoutEvent else { throw Failure.excessive }

            let count = min(Self.chunkSize, bytes.count - offset)
            let isLast = offset + count == bytes.count
            let status = expat.parse(parser, bytes.baseAddress?.advanced(by: offset), Int32(count), isLast ? 1 : 0)
            guard status == 1, failure == nil else { throw failure ?? Failure.malformed }
        }
    }

    private static func at(_ context: Expat.Context) -> XMLReader {
        Unmanaged<XMLReader>.fromOpaque(context).takeUnretainedValue()
    }

    private func setHandlers() {
        expat.setContext(parser, Unmanaged.passUnretained(self).toOpaque())
        expat.setElementHandlers(
            parser, { context, name, _ in XMLReader.at(context).start(name) },
            { context, _ in XMLReader.at(context).end() })
        expat.setTextHandler(parser) { context, start, count in
            XMLReader.at(context).add(UnsafeBufferPointer(start: start, count: Int(count)))
        }
        expat.setNamespaceHandler(parser) { context, _, namespace in
            guard let namespace, strlen(namespace) > XMLReader.longestName else { return }
            XMLReader.at(context).fail(.excessive)
        }
        expat.setDoctypeHandler(parser) { context, _, _, _, _ in XMLReader.at(context).fail(.hasDoctype) }
    }

    private func start(_ name: Expat.Text) {
        chunksWithoutEvent = 0
        elementCount += 1
        elementCountInChild += 1

        let bytes = UnsafeRawBufferPointer(start: name, count: strlen(name))
        let areFew = elementCount <= Self.mostElements && elementCountInChild <= Self.mostElementsInChild
        guard areFew, open.count < Self.deepestNesting, bytes.count <= Self.longestName else { return fail(.excessive) }

        guard let split = bytes.lastIndex(of: Self.separator) else {
            open.append(XMLTree(name: XMLName(namespace: "", local: String(utf8: bytes))))
            return
        }
        let namespace = String(utf8: bytes[..<split])
        open.append(XMLTree(name: XMLName(namespace: namespace, local: String(utf8: bytes[(split + 1)...]))))
    }

    private func end() {
        chunksWithoutEvent = 0
        guard failure == nil, open.count > 1, let element = open.popLast() else { return }

        if open.count == 1 {
            elementCountInChild = 0
            takeChild(element)
        } else {
            open[open.count - 1].children.append(element)
        }
    }

    private func add(_ text: UnsafeBufferPointer<UInt8>) {
        chunksWithoutEvent = 0
        guard failure == nil, open.count > 1 else { return }
        open[open.count - 1].bytes += text
    }

    private func fail(_ reason: Failure) {
        guard failure == nil else { return }
        failure = reason
        _ = expat.stop(parser, 0)
    }
}
