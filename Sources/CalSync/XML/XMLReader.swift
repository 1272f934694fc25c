import CExpat
import CalSupport
import Foundation

/// Reads a document with Expat. A `DOCTYPE` is refused, so there are no entities to expand or to fetch.
final class XMLReader {
    enum Failure: Error {
        /// Cut off, or not XML.
        case malformed
        case hasDoctype
        /// Deeper or larger than any calendar server's answer.
        case excessive
    }

    private static let maxDepth = 32
    private static let maxElements = 8_000_000
    /// In one child of the root, which is all that is held at a time.
    private static let maxElementsInChild = 100_000
    private static let maxNameLength = 512
    private static let chunkSize = 1 << 14
    /// Bounds the length of a tag or a comment, on which Expat's time and memory are quadratic.
    private static let maxChunksWithoutEvent = 4
    /// Between the namespace and the local name. Neither can hold it.
    private static let separator: UInt8 = .lineFeed

    private let parser: XML_Parser
    /// The children of the root that have ended, and are not handed over yet.
    private var finished: [XMLTree] = []
    /// The root stays after it has ended.
    private var open: [XMLTree] = []
    private var elementCount = 0
    private var elementCountInChild = 0
    private var chunksWithoutEvent = 0
    private var failure: Failure?

    private init() throws(Failure) {
        guard let parser = XML_ParserCreateNS(nil, CChar(Self.separator)) else { throw .excessive }
        self.parser = parser
        setHandlers()
    }

    deinit {
        XML_ParserFree(parser)
    }

    /// Hands over each child of the root as it ends, and gives the root's name. After a failure, discard the children.
    static func read(_ bytes: [UInt8], eachChild: (XMLTree) -> Void) throws(Failure) -> XMLName {
        let reader = try XMLReader()

        // Some servers print a blank line before the declaration.
        var rest = bytes.drop { $0 <= .space && $0 != 0 }
        while !rest.isEmpty {
            try reader.parse(rest.prefix(chunkSize), isLast: rest.count <= chunkSize)
            rest = rest.dropFirst(chunkSize)

            reader.finished.forEach(eachChild)
            reader.finished = []
        }

        guard let root = reader.open.first else { throw .malformed }
        return root.name
    }

    private func parse(_ chunk: ArraySlice<UInt8>, isLast: Bool) throws(Failure) {
        chunksWithoutEvent += 1
        guard chunksWithoutEvent <= Self.maxChunksWithoutEvent else { throw .excessive }

        let status = chunk.withUnsafeBytes { XML_Parse(parser, $0.baseAddress, Int32($0.count), isLast ? 1 : 0) }
        guard status == XML_STATUS_OK, failure == nil else { throw failure ?? .malformed }
    }

    private static func at(_ context: UnsafeMutableRawPointer?) -> XMLReader? {
        context.map { Unmanaged<XMLReader>.fromOpaque($0).takeUnretainedValue() }
    }

    private func setHandlers() {
        XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
        XML_SetStartElementHandler(parser) { context, name, _ in
            XMLReader.at(context)?.start(UnsafeRawBufferPointer(start: name, count: name.map(strlen) ?? 0))
        }
        XML_SetEndElementHandler(parser) { context, _ in XMLReader.at(context)?.end() }
        XML_SetCharacterDataHandler(parser) { context, start, count in
            XMLReader.at(context)?.add(UnsafeRawBufferPointer(start: start, count: Int(count)))
        }
        XML_SetStartNamespaceDeclHandler(parser) { context, _, namespace in
            if let namespace, strlen(namespace) > XMLReader.maxNameLength {
                XMLReader.at(context)?.fail(.excessive)
            }
        }
        XML_SetStartDoctypeDeclHandler(parser) { context, _, _, _, _ in XMLReader.at(context)?.fail(.hasDoctype) }
    }

    private func start(_ name: UnsafeRawBufferPointer) {
        chunksWithoutEvent = 0
        elementCount += 1
        elementCountInChild += 1

        let areFew = elementCount <= Self.maxElements && elementCountInChild <= Self.maxElementsInChild
        guard areFew, open.count < Self.maxDepth, name.count <= Self.maxNameLength else { return fail(.excessive) }

        let localStart = name.lastIndex(of: Self.separator).map { $0 + 1 } ?? 0
        let namespace = String(utf8: name[..<localStart].dropLast())
        open.append(XMLTree(name: XMLName(namespace: namespace, local: String(utf8: name[localStart...]))))
    }

    private func end() {
        chunksWithoutEvent = 0
        guard failure == nil, open.count > 1, let element = open.popLast() else { return }

        if open.count == 1 {
            elementCountInChild = 0
            finished.append(element)
        } else {
            open[open.count - 1].children.append(element)
        }
    }

    private func add(_ text: UnsafeRawBufferPointer) {
        chunksWithoutEvent = 0
        guard failure == nil, open.count > 1 else { return }
        open[open.count - 1].bytes += text
    }

    private func fail(_ reason: Failure) {
        guard failure == nil else { return }
        failure = reason
        XML_StopParser(parser, 0)
    }
}

/// The name of an element. The prefix that it was written with does not matter.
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
