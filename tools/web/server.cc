#include "tools/web/server.h"

#include <httplib.h>

#include <map>

#include "core/base/error.h"
#include "core/base/text.h"
#include "tools/web/answers.h"
#include "tools/web/importing.h"

namespace tablut {
namespace {

using httplib::StatusCode;
using HandlerResponse = httplib::Server::HandlerResponse;

constexpr const char* kAddress = "127.0.0.1";
constexpr const char* kJsonType = "application/json";
/// Room for the largest game file, in hexadecimal, and the fields beside it.
constexpr std::size_t kMaxRequestBytes = 2 * kMaxImportBytes + 4096;

void refuse(httplib::Response& response, int status, std::string_view message) {
  response.status = status;
  response.set_content(json_line({{"error", message}}), kJsonType);
}

/// Host gives away another site's name that has been pointed at this machine, and Origin another
/// site's page. The port may be any, so that a tunnel works.
bool is_from_own_page(const httplib::Request& request) {
  const std::string host = lower_case(request.get_header_value("Host"));
  const std::string name = host.substr(0, host.find(':'));
  return (name == kAddress || name == "localhost") &&
         (!request.has_header("Origin") || request.get_header_value("Origin") == "http://" + host);
}

void add_guards(httplib::Server& http) {
  http.set_payload_max_length(kMaxRequestBytes);
  // A connection holds a thread even while it is idle, and a browser opens six.
  http.new_task_queue = [] { return new httplib::ThreadPool(32); };
  // This is also the time for a first request, which a browser on a busy machine can need.
  http.set_keep_alive_timeout(30);
  http.set_tcp_nodelay(true);
  // The library's own choice, SO_REUSEPORT, would let a second server share the port unnoticed.
  http.set_socket_options([](socket_t socket) {
    const int yes = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  });
  http.set_default_headers(
      {{"Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-cache"}});
  http.set_pre_routing_handler([](const httplib::Request& request, httplib::Response& response) {
    if (is_from_own_page(request)) return HandlerResponse::Unhandled;
    refuse(response, StatusCode::Forbidden_403, "only the page at 127.0.0.1 or localhost may ask");
    return HandlerResponse::Handled;
  });
  http.set_error_handler([](const httplib::Request&, httplib::Response& response) {
    if (response.status == StatusCode::PayloadTooLarge_413) {
      refuse(response, response.status,
             fmt::format("the request is larger than the limit of {} MiB", kMaxRequestBytes >> 20));
    } else if (response.body.empty()) {
      refuse(response, response.status, httplib::status_message(response.status));
    }
  });
  http.set_exception_handler(
      [](const httplib::Request&, httplib::Response& response, const std::exception_ptr& thrown) {
        try {
          std::rethrow_exception(thrown);
        } catch (const InputError& error) {
          refuse(response, StatusCode::BadRequest_400, error.what());
        } catch (const nlohmann::json::exception& error) {
          refuse(response, StatusCode::BadRequest_400, excerpt(error.what()));
        } catch (const std::exception& error) {
          refuse(response, StatusCode::InternalServerError_500, error.what());
        }
      });
}

void add_page(httplib::Server& http) {
  const std::map<std::string_view, std::string> types{{".html", "text/html; charset=utf-8"},
                                                      {".css", "text/css; charset=utf-8"},
                                                      {".js", "text/javascript; charset=utf-8"},
                                                      {".svg", "image/svg+xml"}};
  for (const BuiltinFile& file : page_files()) {
    const std::string pattern =
        file.name == "index" ? "/" : fmt::format("/{}\\{}", file.name, file.extension);
    http.Get(pattern, [&file, type = types.at(file.extension)](const httplib::Request&,
                                                               httplib::Response& response) {
      response.set_content(file.text.data(), file.text.size(), type);
    });
  }
}

void add_answer(httplib::Server& http, std::string_view route, const auto& answer) {
  http.Post(fmt::format("/api/{}", route),
            [answer](const httplib::Request& request, httplib::Response& response) {
              response.set_content(json_line(answer(Request(request.body))), kJsonType);
            });
}

/// Answers with a line of JSON for each report. By then the status has been sent, so an error is a
/// line too.
void add_search(httplib::Server& http, std::string_view route, const auto& prepare,
                SearchQueue& queue, const std::atomic<bool>& stopping) {
  http.Post(fmt::format("/api/{}", route),
            [&, prepare](const httplib::Request& request, httplib::Response& response) {
              const auto asked = std::make_shared<const Request>(request.body);
              const auto stream = [&, asked](std::size_t, httplib::DataSink& sink) {
                bool written = true;
                const Listener listener{
                    .send =
                        [&](const Json& report) {
                          const std::string line = json_line(report) + "\n";
                          written = written && sink.write(line.data(), line.size());
                        },
                    .present = [&] { return written && !stopping && sink.is_writable(); }};
                try {
                  queue.run(prepare(*asked), listener);
                } catch (const std::exception& error) {
                  listener.send({{"error", error.what()}});
                }
                sink.done();
                return true;
              };
              response.set_chunked_content_provider("application/x-ndjson", stream);
            });
}

SearchOptions joined(SearchOptions options, Library& library, std::shared_ptr<const Books> books) {
  options.library = std::bind_front(&Library::games, &library);
  options.analyzer.book = std::move(books);
  return options;
}

}  // namespace

WebServer::WebServer(const ServerOptions& options)
    : library_(options.library.empty() ? usual_library_folder() : options.library, options.choice),
      books_(std::make_shared<Books>(library_.folder() / ".books", options.book,
                                     options.search.analyzer.book)),
      searches_(joined(options.search, library_, books_)),
      http_(std::make_unique<httplib::Server>()),
      port_(options.port) {
  add_guards(*http_);
  add_page(*http_);
  Json setup = setup_json(options.rules, options.game, options.search);
  setup["books"] = options.search.analyzer.book != nullptr;
  http_->Get("/api/setup",
             [text = json_line(setup)](const httplib::Request&, httplib::Response& response) {
               response.set_content(text, kJsonType);
             });
  for (const auto& [route, answer] : answer_routes()) add_answer(*http_, route, answer);
  add_answer(*http_, "network", std::bind_front(&Searches::network, &searches_));
  http_->Post(
      "/api/library/list", [this](const httplib::Request& request, httplib::Response& response) {
        const std::int64_t serial = Request(request.body).whole().value("serial", std::int64_t{0});
        response.set_content(library_.list(serial), kJsonType);
      });
  add_answer(*http_, "library/import", std::bind_front(&Library::take_in, &library_));
  add_answer(*http_, "library/place", std::bind_front(&Library::place, &library_));
  add_answer(*http_, "library/load", std::bind_front(&Library::load, &library_));
  add_answer(*http_, "library/save", std::bind_front(&Library::save, &library_));
  add_answer(*http_, "library/remove", std::bind_front(&Library::remove, &library_));
  for (const std::string_view route : Searches::routes())
    add_search(*http_, route, std::bind_front(&Searches::prepare, &searches_, route), queue_,
               stopping_);
  add_answer(*http_, "book", std::bind_front(&Books::show, books_));
  add_answer(*http_, "drills", std::bind_front(&Books::drills, books_));
  const auto grow = [this, search = options.search](const Request& request) {
    return books_->grow(request, searches_.setup_for(request), search.max_visits);
  };
  add_search(*http_, "grow", grow, queue_, stopping_);

  if (port_ == 0) {
    port_ = http_->bind_to_any_port(kAddress);
  } else if (!http_->bind_to_port(kAddress, port_)) {
    port_ = -1;
  }
  if (port_ < 0) {
    throw std::runtime_error(fmt::format(
        "cannot listen on port {}, which may be in use: choose another with --port", options.port));
  }
  listener_ = std::jthread([this] { http_->listen_after_bind(); });
  http_->wait_until_ready();
  reader_ = std::jthread([this](const std::stop_token& stop) { library_.read_ahead(stop); });
}

WebServer::~WebServer() {
  stopping_ = true;
  http_->stop();
}

}  // namespace tablut
