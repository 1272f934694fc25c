import CPlatform
import Foundation
import Synchronization

/// Sleeps until a file changes or a time comes. Reading the file, or making others beside it, does not wake it.
///
/// On Linux the kernel does the waiting. Elsewhere, or if it has no watch to spare, the file is looked at now and then.
/// The file need not exist. Changes count from when the watcher was made, so make it before reading the file.
package final class FileWatcher {
    package enum Wakeup: Sendable {
        case fileChanged
        /// The time has come, the clock was set, or the stop signal was sent.
        case clock
    }

    private static let pollInterval: TimeInterval = 2

    private let path: String
    private let stop: StopSignal
    private var knownState: [Int] = []
    private var kernel: KernelWatch?

    package init(_ path: String, asksKernel: Bool = true, stop: StopSignal = StopSignal()) {
        self.path = path
        self.stop = stop
        if asksKernel, stop.descriptor >= 0 {
            kernel = KernelWatch()
        }
        _ = renew()
    }

    /// `deadline` is on the wall clock, so the time that the machine is suspended counts.
    package func wait(until deadline: Date) -> Wakeup {
        repeat {
            guard let kernel else {
                stop.sleep(for: deadline.timeIntervalSinceNow.clamped(to: 0...Self.pollInterval))
                guard renew() else { continue }
                return .fileChanged
            }

            guard kernel.waitForEvent(until: deadline, stop: stop) else { return .clock }

            // Two writes can leave a file with one time, so the kernel's word counts where it watches the file itself.
            let watchedTheFile = !knownState.isEmpty
            if renew() || watchedTheFile {
                return .fileChanged
            }
        } while Date() < deadline && !stop.isSent
        return .clock
    }

    /// Watches the file, or else the nearest folder above it. Returns whether the file differs from last time.
    private func renew() -> Bool {
        var watched: String?
        // A folder may appear between finding the nearest one and watching it.
        while let nearest = nearestExistingPath, nearest != watched {
            if kernel?.watch(nearest, isFile: nearest == path) == false {
                kernel = nil
            }
            watched = nearest
        }

        let oldState = knownState
        knownState = state
        return knownState != oldState
    }

    private var nearestExistingPath: String? {
        var nearest = path
        while FileSystem.kind(of: nearest) == nil {
            let folder = FileSystem.folder(containing: nearest)
            guard folder != nearest else { return nil }
            nearest = folder
        }
        return nearest
    }

    /// Empty for a missing file.
    private var state: [Int] {
        var status = stat()
        guard stat(path, &status) == 0 else { return [] }

        #if canImport(Darwin)
            let time = status.st_mtimespec
        #else
            let time = status.st_mtim
        #endif
        return [Int(truncatingIfNeeded: status.st_ino), Int(status.st_size), Int(time.tv_sec), Int(time.tv_nsec)]
    }
}

#if os(Linux)
    /// An inotify watch on one path, and a timer on the wall clock.
    private final class KernelWatch {
        private let events: Int32 = inotify_init1(O_NONBLOCK | O_CLOEXEC)
        private let timer: Int32 = timerfd_create(CLOCK_REALTIME, O_NONBLOCK | O_CLOEXEC)
        private var currentWatch: Int32?

        init?() {
            guard events >= 0, timer >= 0 else { return nil }
        }

        deinit {
            for descriptor in [events, timer] where descriptor >= 0 {
                close(descriptor)
            }
        }

        /// Takes the place of the last watch. Returns whether that worked.
        func watch(_ path: String, isFile: Bool) -> Bool {
            // Deleting or replacing a file changes its count of links, which is an attribute.
            var mask = IN_DELETE_SELF | IN_MOVE_SELF
            if isFile {
                mask |= IN_MODIFY | IN_ATTRIB
            } else {
                mask |= IN_CREATE | IN_MOVED_TO
            }

            let new = inotify_add_watch(events, path, UInt32(mask))
            if let old = currentWatch, old != new {
                inotify_rm_watch(events, old)
            }
            currentWatch = new
            drain(events)
            return new >= 0
        }

        /// Returns `false` if the deadline or `stop` came first, or the clock was set.
        func waitForEvent(until deadline: Date, stop: StopSignal) -> Bool {
            let seconds = deadline.timeIntervalSince1970.clamped(to: 1...1e12)
            var setting = itimerspec()
            setting.it_value.tv_sec = time_t(clamping: Int64(seconds))
            setting.it_value.tv_nsec = Int(seconds.truncatingRemainder(dividingBy: 1) * 1e9)
            let flags = Int32(TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET)
            guard timerfd_settime(timer, flags, &setting, nil) == 0 else { return false }

            var requests = [events, timer, stop.descriptor].map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
            while poll(&requests, 3, -1) < 0, errno == EINTR {}
            drain(timer)
            return requests[0].revents != 0
        }

        private func drain(_ descriptor: Int32) {
            var buffer = [UInt8](repeating: 0, count: 4096)
            while read(descriptor, &buffer, buffer.count) > 0 {}
        }
    }
#else
    private final class KernelWatch {
        init?() { return nil }
        func watch(_ path: String, isFile: Bool) -> Bool { false }
        func waitForEvent(until deadline: Date, stop: StopSignal) -> Bool { false }
    }
#endif

/// Ends the waiting of a ``FileWatcher`` from another thread, for good.
package final class StopSignal: Sendable {
    /// Becomes readable with the signal. It is negative if the system has none to give.
    let descriptor: Int32

    private let hasBeenSent: Atomic<Bool> = Atomic(false)
    private let semaphore = DispatchSemaphore(value: 0)

    package init() {
        #if os(Linux)
            descriptor = eventfd(0, O_NONBLOCK | O_CLOEXEC)
        #else
            descriptor = -1
        #endif
    }

    deinit {
        if descriptor >= 0 {
            close(descriptor)
        }
    }

    package var isSent: Bool { hasBeenSent.load(ordering: .sequentiallyConsistent) }

    package func send() {
        hasBeenSent.store(true, ordering: .sequentiallyConsistent)
        semaphore.signal()

        if descriptor >= 0 {
            var count: UInt64 = 1
            _ = write(descriptor, &count, MemoryLayout<UInt64>.size)
        }
    }

    /// Sleeps for that long, or until the signal.
    func sleep(for interval: TimeInterval) {
        guard !isSent else { return }
        _ = semaphore.wait(timeout: .now() + interval)
    }
}
