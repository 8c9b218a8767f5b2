"""What well-known tools are for. The model does not know that "we use Prisma" is about databases."""

import re

# The tasks that a rule about one of these tools governs. Common words, such as black or make, are left out.
_TOOLS = {
    "database tables, columns, queries and schema migrations": (
        "prisma drizzle typeorm sequelize knex kysely mikroorm mongoose sqlalchemy sqlmodel alembic peewee flyway "
        "liquibase hibernate jooq mybatis gorm sqlc sqlx seaorm activerecord ecto efcore dapper orm"
    ),
    "installing or adding a package or dependency": (
        "npm pnpm yarn bun pip uv poetry pipenv pdm conda cargo maven gradle nuget bundler cocoapods vcpkg"
    ),
    "writing and running tests": (
        "jest vitest mocha pytest unittest junit testng kotest rspec minitest phpunit xunit nunit googletest nextest "
        "playwright cypress selenium"
    ),
    "running the linter and formatting code": (
        "eslint prettier biome oxlint ruff flake8 pylint isort rubocop clippy rustfmt gofmt ktlint swiftlint stylelint"
    ),
    "type annotations and type errors": "mypy pyright tsc",
    "logging and debug output": "pino winston structlog loguru logrus zerolog slog slf4j log4j logback serilog",
    "styling a page: colours, spacing and layout": "tailwind tailwindcss sass scss unocss",
    "adding interface components such as buttons, dialogs and menus": "shadcn mui chakra mantine antd vuetify radix",
    "keeping application state in a store": "redux zustand mobx jotai pinia vuex ngrx riverpod",
    "calling an API over HTTP and fetching data": "axios ky httpx aiohttp okhttp reqwest alamofire swr tanstack",
    "validating input and request bodies": "zod joi valibot ajv pydantic marshmallow",
    "parsing and formatting dates and times": "dayjs luxon momentjs date-fns chrono nodatime",
    "background jobs and queues": "celery sidekiq bullmq resque dramatiq hangfire rabbitmq sqs inngest",
    "login, sessions and authentication": "auth0 clerk keycloak okta cognito nextauth lucia oauth",
    "payments, charges and subscriptions": "stripe adyen braintree paypal chargebee",
    "sending email": "sendgrid mailgun postmark nodemailer",
    "translating text that users see": "i18next i18n gettext crowdin lokalise",
    "drawing charts and plots": "matplotlib seaborn plotly altair ggplot2 recharts echarts d3",
    "loading and transforming tables of data": "pandas polars dplyr duckdb pyspark",
    "command line options and flags": "argparse typer clap cobra yargs",
    "creating cloud infrastructure and resources": "terraform opentofu pulumi cloudformation cdk bicep ansible",
    "deploying and hosting": "vercel netlify heroku kubernetes k8s helm argocd kamal",
    "CI jobs and pipelines": "jenkins circleci buildkite teamcity",
    "bundling and building the frontend": "webpack vite esbuild rollup turbopack rspack",
    "reporting errors and monitoring": "sentry datadog rollbar bugsnag prometheus grafana opentelemetry",
    "tracking analytics events": "posthog mixpanel amplitude matomo",
    "feature flags": "launchdarkly flagsmith growthbook",
    "caching": "redis memcached valkey",
    "search and indexing": "elasticsearch opensearch meilisearch algolia typesense solr",
}
_TASKS = {name: tasks for tasks, names in _TOOLS.items() for name in names.split()}
_NAME = re.compile(r"[a-z][a-z\d]*(?:-fns)?")


def tasks_for(text: str) -> str:
    """The tasks of the first tool that a text names, or nothing."""
    return next((_TASKS[name] for name in _NAME.findall(text.lower()) if name in _TASKS), "")
