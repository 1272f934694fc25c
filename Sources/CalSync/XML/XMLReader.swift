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
    /// Inside a property, a prefix may be undeclared. Any higher up, the element might be an item that is then missed.
    private static let depthOfProperties = 4

    private let parser: XML_Parser
    /// The children of the root that have ended, and are not handed over yet.
    private var finished: [XMLTree] = []
    /// The root stays after it has ended.
    private var open: [XMLTree] = []
    /// For each open element, the namespaces that it declares, by their prefixes. Expat's own handling of namespaces
    /// would refuse a whole answer for one privilege under an undeclared prefix, which servers do send.
    private var declarations: [[String: String]] = []
    private var elementCount = 0
    private var elementCountInChild = 0
    private var chunksWithoutEvent = 0
    private var failure: Failure?

    private init() throws(Failure) {
        guard let parser = XML_ParserCreate(nil) else { throw .excessive }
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
        XML_SetStartElementHandler(parser) { context, name, list in
            var attributes: [String: String] = [:]
            var pair = list
            while let key = pair?[0], let value = pair?[1] {
                attributes[String(cString: key)] = String(cString: value)
                pair = pair?.advanced(by: 2)
            }
            XMLReader.at(context)?.start(name.map { String(cString: $0) } ?? "", attributes: attributes)
        }
        XML_SetEndElementHandler(parser) { context, _ in XMLReader.at(context)?.end() }
        XML_SetCharacterDataHandler(parser) { context, start, count in
            XMLReader.at(context)?.add(UnsafeRawBufferPointer(start: start, count: Int(count)))
        }
        XML_SetStartDoctypeDeclHandler(parser) { context, _, _, _, _ in XMLReader.at(context)?.fail(.hasDoctype) }
    }

    private func start(_ name: String, attributes: [String: String]) {
        chunksWithoutEvent = 0
        elementCount += 1
        elementCountInChild += 1

        let areFew = elementCount <= Self.maxElements && elementCountInChild <= Self.maxElementsInChild
        guard areFew, open.count < Self.maxDepth, name.utf8.count <= Self.maxNameLength else { return fail(.excessive) }

        let declared = attributes.filter { $0.key == "xmlns" || $0.key.hasPrefix("xmlns:") }
        guard declared.values.allSatisfy({ $0.utf8.count <= Self.maxNameLength }) else { return fail(.excessive) }
        declarations.append(declared)

        let parts = name.fields(separatedBy: ":")
        let key = parts.count > 1 ? "xmlns:" + parts[0] : "xmlns"
        let namespace = declarations.last { $0[key] != nil }?[key]
        guard namespace != nil || parts.count == 1 || open.count >= Self.depthOfProperties else {
            return fail(.malformed)
        }

        let resolved = XMLName(namespace: namespace ?? "", local: parts[parts.count - 1])
        open.append(XMLTree(name: resolved, nameAttribute: attributes["name"]))
    }

    private func end() {
        chunksWithoutEvent = 0
        guard failure == nil, open.count > 1, let element = open.popLast() else { return }
        declarations.removeLast()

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

/// An element with its text and children.
struct XMLTree: Sendable {
    let name: XMLName
    /// The one attribute that CalDAV needs: the `name` of a `comp`.
    var nameAttribute: String?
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
