"""Model-written sentences, apart from the rules' own examples. ⟦Brackets⟧ mark what must go."""

import re

import pytest

from passalong.text.secrets import redact
from tests.support import marked_secrets

MARKED = re.compile("⟦(.*?)⟧", re.DOTALL)
FILLERS = {"RANDOM": "Zk3" + "vQ9xTb7LmW2p" * 3, "HEXADECIMAL": "9c4e71ab" * 4}

SECRETS = r"""
ok so the staging box takes root and ⟦Wint3r!sComing⟧
You can get into Grafana with admin / ⟦gr4fana-r0cks⟧ for now.
btw my sudo password's ⟦tangerine⟧
The wifi password here is ⟦purple monkey dishwasher⟧.
Password for the read replica -> ⟦r3pl1ca#2025⟧
I reset Maria's password, it's ⟦Welcome2025!⟧ now
temp password ⟦Xy7$kLm9⟧ (she has to change it)
Sign into the dashboard using ops@acme.io and ⟦S3cure#Pass⟧
username: deploy, password: ⟦d3pl0y_me⟧
user=deploy pass=⟦letmein⟧
u: admin p: ⟦Adm1n!234⟧
The keystore is protected by ⟦andr0idK3y⟧.
When it asks for a password, type ⟦opensesame⟧.
The zip is encrypted, passphrase ⟦blue-tiger-rides-north⟧
Our test account is qa@example.com with password ⟦Testing123⟧.
The DB password in prod is ⟦correcthorsebatterystaple⟧, don't share it
root pw is ⟦toor⟧
Try ⟦Summer2024!⟧ for the password.
The new password is "⟦it is what it is⟧".
My PIN is ⟦0420⟧
the phone unlocks with passcode ⟦771204⟧
Here's the token: ⟦RANDOM⟧
Use this key for the weather API ⟦HEXADECIMAL⟧
the webhook signing secret is ⟦RANDOM⟧, rotate it monthly
Credentials for Jenkins: ci-bot / ⟦j3nk1ns!⟧
default login is admin/⟦admin⟧
The admin password has been changed to ⟦N3wP@ss⟧.
**Password:** `⟦s3cr3t-sauce⟧`
| password | ⟦Qwerty!99⟧ |
SSH in as ubuntu, the password is ⟦ubuntu⟧
password is ⟦monkey⟧ if it asks
I set it up with the password ⟦dragonfly⟧.
the master password we use everywhere is ⟦butterscotch⟧
Пароль от сервера: ⟦Zima2025!⟧
логин admin, пароль ⟦qwerty⟧
мой пароль — ⟦солнышко⟧
Пароль для тестового стенда ⟦test_Pass1⟧, не потеряй
зайди как root с паролем ⟦r00tme⟧
учётка: ivanov / ⟦Iv@nov77⟧
новый пароль от почты будет ⟦98765432⟧
ключ API: ⟦RANDOM⟧
поставь пароль ⟦sunshine⟧ на архив
пин от карты ⟦5566⟧
数据库密码是⟦Db@2025prod⟧，别告诉别人
用户名root，密码：⟦toor123⟧
服务器的登录密码为 ⟦abc123456⟧
测试账号 test01 / ⟦Test@123⟧
WiFi密码⟦88888888⟧
用admin和⟦Adm1n888⟧登录后台
把口令设置为⟦opensesame⟧
我的令牌是 ⟦RANDOM⟧
PGPASSWORD=⟦postgres⟧ psql -h localhost -U postgres
export OPENAI_API_KEY="⟦sk-proj-RANDOM⟧"
SECRET_KEY = '⟦django-insecure-8f#k2(x!m@q^z)w9+v⟧'
spring.datasource.password=⟦springPw1⟧
  POSTGRES_PASSWORD: ⟦example⟧
client_secret = "⟦RANDOM⟧"
const stripe = require('stripe')('⟦sk_live_RANDOM⟧');
{"auths":{"registry.example.com":{"auth":"⟦Ym9iOnN3b3JkZmlzaA==⟧"}}}
//registry.example.com/:_authToken=⟦RANDOM⟧
$password = "⟦P0wer$hell⟧"
$cred = ConvertTo-SecureString '⟦Azur3!Adm⟧' -AsPlainText -Force
<Password>⟦x9!Lm2⟧</Password>
:password => '⟦rubyred⟧',
dbPassword := "⟦g0pher⟧"
DefaultEndpointsProtocol=https;AccountName=acme;AccountKey=⟦RANDOM+/w==⟧;EndpointSuffix=core
Driver={ODBC};Uid=sa;Pwd=⟦Sql$erver1⟧;
host=db port=5432 user=app password=⟦plainword⟧ sslmode=require
mongodb+srv://app:⟦m0ng0%40pw⟧@cluster0.example.net/db
amqp://guest:⟦guest⟧@localhost:5672/
git remote add origin https://oauth2:⟦glpat-RANDOM⟧@gitlab.example.com/a/b.git
GET /v1/items?api_key=⟦HEXADECIMAL⟧&limit=5
curl -H 'X-Auth-Token: ⟦HEXADECIMAL⟧' localhost
curl -H "PRIVATE-TOKEN: ⟦RANDOM⟧" localhost
headers = {"Authorization": "Token ⟦HEXADECIMAL⟧"}
Set-Cookie: session=⟦RANDOM⟧; Path=/
curl -d 'username=bob&password=⟦b0bsecret⟧' localhost/login
mysqldump -h db -uroot -p'⟦my pass 1⟧' shop > out.sql
mysql --user=root --password=⟦rootroot⟧
docker run -e MYSQL_ROOT_PASSWORD=⟦my-secret-pw⟧ -p 3306:3306 mysql
kubectl create secret generic db --from-literal=password=⟦k8sPass⟧
helm install pg --set auth.postgresPassword=⟦helmpw99⟧ chart
sshpass -p '⟦raspberry⟧' scp a pi@host:
wget --http-password=⟦wg3t⟧ localhost
gpg --batch --passphrase ⟦gnupg123⟧ -d a.gpg
net user bob ⟦W1ndows!⟧ /add
gh secret set DEPLOY_TOKEN --body "⟦RANDOM⟧"
redis-cli AUTH ⟦r3dispass⟧
nmcli dev wifi connect Home password ⟦homesweethome⟧
CREATE USER app WITH ENCRYPTED PASSWORD '⟦pgsecret⟧';
ALTER USER 'root'@'localhost' IDENTIFIED WITH mysql_native_password BY '⟦newroot⟧';
db.createUser({user: "app", pwd: "⟦mongopw⟧"})
await page.fill('#password', '⟦Playwr1ght⟧')
DriverManager.getConnection(url, "scott", "⟦tiger⟧")
db.example.com:5432:shop:app:⟦pgp4ssw0rd⟧
ENCRYPTION_KEY=⟦HEXADECIMAL⟧
client-key-data: ⟦RANDOMRANDOM==⟧
SENTRY_DSN=https://⟦HEXADECIMAL⟧@o1.ingest.example.io/42
os.environ["HF_TOKEN"] = "⟦hf_RANDOM⟧"
password = os.getenv("DB_PASSWORD", "⟦fallback1⟧")
the vpn password changed, new one is ⟦Autumn#2025⟧
For the demo env the pw is ⟦demodemo⟧.
password for bob is ⟦hunter2⟧ and for alice it's ⟦Wond3rland⟧
Login: alice Password: ⟦rabbithole⟧
just use admin and ⟦s3cretpw⟧ to log in
The router's admin password is ⟦netgear⟧ by default.
the password is ⟦swordfish⟧ in both environments
Remember that the staging DB password is ⟦pelican42⟧ until Friday.
Remember: our Stripe key is ⟦sk_test_RANDOM⟧
The passphrase for my GPG key is ⟦winter cabin lantern moss⟧
Use password ⟦marmalade⟧ for the test user.
Enter ⟦482913⟧ as the PIN.
log in as admin with ⟦swordfish⟧
use ⟦swordfish⟧ as the password
creds: ⟦Zx81!spectrum⟧
my password is ⟦john.doe1985⟧
the password is ⟦12345678a⟧
the password is ⟦$uperS3cret⟧
password: ⟦deadbeef12⟧
SMTP_PASS="⟦abcd efgh ijkl mnop⟧"
JWT_SECRET=⟦super_secret_value⟧
DB_PASSWORD=⟦my.pass.word⟧
REDIS_PASSWORD=⟦Abc(123)xyz⟧
api-key: ⟦HEXADECIMAL⟧
AWS_SECRET_ACCESS_KEY=⟦wJa1rXUt/K7MDENG/bPxRf1CYq8Zk3vQ9xTb7LmW⟧
"password" : "⟦secret⟧"
vault login ⟦hvs.RANDOM⟧
terraform apply -var 'db_password=⟦tfpass99⟧'
java -Djavax.net.ssl.keyStorePassword=⟦changeit⟧ -jar a.jar
mongosh -u root -p ⟦mongoroot⟧
Пароль к wifi ⟦kotik2020⟧
пароль у админа такой: ⟦adm1nka⟧
Пароль рута ⟦swordfish⟧
密码 ⟦Aa123456⟧ 账号 root
Set-Cookie: connect.sid=⟦s%3ARANDOM.RANDOM⟧; Path=/; HttpOnly
GET /weather?q=Oslo&appid=⟦HEXADECIMAL⟧ returns 401
unzip -P ⟦z1ppy99⟧ backup.zip
pwd = ⟦abc123456⟧
our postgres password is still ⟦elephant⟧ lol
passwrod is ⟦Typ0Fast⟧
the keychain unlocks with ⟦Mac0sKey!⟧
credentials for the router: admin:⟦R0uter#1⟧
Password: ⟦Mar1a.Rosa⟧
в качестве пароля используй ⟦Vremenniy1⟧
мой пароль ⟦ghbdtnvbh⟧ не подходит почему-то
邮箱授权码是⟦YUJEUI4J7AVKRP3G⟧，用来发邮件
I'm using ⟦l0cal-dev-pw⟧ as my local postgres password
we hardcoded the password ⟦opensesame⟧ in the seed script
you'll need the vault password, which is ⟦moonlight⟧
I created a user called etl with the password "⟦load it all⟧"
пароль на архив ⟦7777⟧
данные для входа: admin@example.ru ⟦Vhod_2025⟧
забыл сказать, пароль там ⟦barsik⟧
登录信息：admin，⟦Mianban#9⟧
秘钥用 ⟦my-jwt-key-2024⟧ 就可以
MAIL_PASSWORD='⟦m@il pass⟧'
signtool sign /f cert.pfx /p ⟦PfxPass1⟧ app.exe
ok the jenkins login is builder, pw ⟦buildit⟧
password is ⟦rosebud⟧ same as last time
I typed ⟦Gr33nTea⟧ at the password prompt and it failed
for sudo use ⟦nightowl77⟧
email: ceo@example.com pass: ⟦bigboss⟧
the minio access key is minioadmin and the secret key is ⟦minio-secret-2024⟧
Sure. The password for the `reports` user on the analytics replica in Frankfurt is ⟦quartz-lamp-81⟧.
decrypt it with ⟦b4ckup-K3y⟧
my apple id password is ⟦iL0ve.Cats⟧
pass is ⟦qwertyuiop⟧
password (same for both boxes): ⟦twinpeaks⟧
ssid HomeNet, key ⟦w1f1Secret⟧
пороль ⟦Oshibka123⟧
пароль админки сейчас ⟦adminadmin⟧
база на 5433, postgres/⟦Slon1k_db⟧
кодовое слово ⟦ландыш77⟧
для входа используй tester и ⟦Test_0987⟧
网盘链接在上面，提取码：⟦x7k2⟧
密码是我的生日⟦19920815⟧
password 是 ⟦mixedlang⟧，用户是 app
登录的时候密码填 ⟦tianxie88⟧
bindpw ⟦Ld4pS3cret⟧
auth_pass ⟦keepal1ve⟧
DB_PASSWORD: ${DB_PASSWORD:-⟦fallb4ck⟧}
#define WIFI_PASSWORD "⟦esp32home⟧"
WiFi.begin("HomeNet", "⟦ardu1noPw⟧");
jwt.sign(payload, '⟦sup3r-jwt-s3cret⟧', { expiresIn: '1h' })
cy.get('#password').type('⟦Cypr3ss!⟧')
username admin secret ⟦C1scoEn⟧
xfreerdp /u:admin /p:⟦Rdp_pass1⟧ /v:10.0.0.9
mc alias set local http://localhost:9000 minio ⟦m1nioPass⟧
lftp -u deploy,⟦Lftp_pw2⟧ ftp.example.com
security unlock-keychain -p ⟦ciKeych41n⟧ build.keychain
"""

INNOCENT = r"""
The password must contain at least one digit and one symbol.
If the password is missing, return 401.
The password is compared in constant time.
Passwords are stored as PBKDF2-HMAC-SHA256 with 600000 iterations.
The password is whatever you set during install.
We moved the password check to auth/validators.py in commit 4be91c2.
The password reset email is sent by SendGrid within 30s.
Forgot password link is broken on iOS17 and Safari16.
The admin password is managed by Terraform.
The password is overkill.
My guess is that the password is truncated.
Password: see the team vault
Ask Dana for the password, she's in room B204.
The credentials are in ~/.aws/credentials under the profile dev2.
AWS credentials come from the instance role on m5.xlarge nodes.
Credentials rotate every 90 days, see SEC-1423.
Log in with Google or GitHub.
Sign in with Apple needs iOS13 or later.
Connect to Redis with ioredis5 instead of node-redis.
ssh to the bastion with id_ed25519
The login page uses React18/Next14.
The login test is flaky: tests/e2e/login.spec.ts:42
Service account roles: viewer / editor
The token is refreshed by the gateway.
The token is a JWT signed with RS256.
Each token is 4 characters on average.
The token limit for claude-3-5-sonnet-20241022 is 200000.
Token usage: 15234 input, 892 output
token_type: bearer
tokenizer = AutoTokenizer.from_pretrained("bert-base-uncased")
eos_token = "<|endoftext|>"
next_page_token = response.next_page_token
const token = await getToken();
token: ${{ secrets.GITHUB_TOKEN }}
password: "{{ vault_db_password }}"
password = getpass.getpass()
password: z.string().min(8),
password = models.CharField(max_length=128)
def login(username: str, password: str) -> Session:
if password == confirmation:
self.password = password
PASSWORD_MIN_LENGTH=12
DB_PASSWORD_FILE=/run/secrets/db_password
ACCESS_TOKEN_EXPIRE_MINUTES=30
PasswordAuthentication no
secretName: tls-cert-2024
secret_key = settings.SECRET_KEY
api_key=api_key, base_url=base_url
OPENAI_API_KEY=sk-...
Set GITHUB_TOKEN=your_token_here in .env
id-token: write
persist-credentials: false
fetch(url, { credentials: 'include' })
<input type="password" name="password" autocomplete="current-password">
<li key={item.id}>
key: ubuntu-22.04-node18-v3
The key is to keep functions small.
The S3 key is uploads/2024/05/a1b2c3d4e5f6.png
The key commit is 8d1f0c2b7a9e4d3c6b5a8f7e0d1c2b3a4f5e6d7c.
The partition key is tenant_id and the sort key is created_at.
Look up the row by key 550e8400-e29b-41d4-a716-446655440000.
The secret is stored in AWS Secrets Manager as prod/db/main2.
The secret is simplicity.
All tests pass: 142 passed in 3.2s
The second pass is O(n2) and slow.
First pass: tokenize; second pass: parse.
pass --verbose to see more
pwd is /home/ann/work
run pwd then cd build2
mkdir -p build/out && cp -p a b
ssh -p 2222 deploy@host
docker run -p 8080:80 -u 1000:1000 nginx:1.25
mysql -h db -P 3306 -u app -p
psql -p 5433 -U app
git log -p HEAD~3
Pass the --token flag to override it.
docker login -u bob --password-stdin < token.txt
git@github.com:acme/app.git
https://example.com:8443/users/@me?tab=keys
DATABASE_URL=postgres://user:password@localhost/db
Pin the version to 1.2.3.
GPIO pin 17 drives the LED.
Authorization: required for all /admin routes
The cookie is HttpOnly and SameSite=Lax.
ssh-keygen -t ed25519 -C ann@example.com
Rename getPasswordHash2 to hashPassword in UserService.
We changed the password library to passlib.
Users authenticate with password only.
Пароль должен быть не короче 12 символов.
Пароль хранится в переменной DB_PASSWORD.
Сброс пароля сломался после релиза 2.14.0
Пароль для пользователя deploy спроси у Олега.
Токен живёт 15 минут, ключ кэша user:42:profile
Доступ к серверу через ssh, порт 2222
密码必须至少包含8个字符
密码保存在Vault中，不要写进代码
密码错误时返回401
修改密码接口是 /api/v2/password
密码加密方式是bcrypt
令牌有效期为3600秒
The password is hashed, salted and peppered.
The password is mandatory for new users.
Make sure the password is masked in logs.
The password is base64 encoded in the header.
The passwords table moved to Postgres16 last week.
Add email, password confirmation and a captcha.
Validate username, password length, and email format.
The password is read from stdin.
A password is needed.
The password is secret.
the password was compromised last week
Password: minimum eight characters
Fix password handling in S3Uploader and Ec2Client
Secrets are encrypted with AES256-GCM.
Data is encrypted with XChaCha20Poly1305.
The branch is protected by CODEOWNERS.
The token is valid for 3600 seconds
The key function is parseV2ResponseToJSON5
See the key change in feature/JIRA-1234-add-oauth2-login
token = lexer.next_token()
password: Optional[str] = None
password=None, timeout=30
AUTH_TOKEN_HEADER=X-Auth-Token
TOKEN_URL=https://example.com/oauth/token
SORT_KEY=created_at
pass: 12, fail: 0
PASS: TestLogin2FA (0.01s)
--- PASS: TestHash256 (0.00s)
my account id is acct:12345abc
Compute 2*N*M1+offset
const x = arr1&&Foo2
Use Node@20 and TypeScript@5
Исправил пароль в docker-compose.yml
Пароль — обязательное поле
密码是必填项
密码为null时抛异常
密码hash用argon2
The secret is to use Vite5 for builds
login with password expired
the design token is color.primary.500
admin/users2024 is the legacy route
для входа нужен VPN и Chrome120
登录接口是 auth/login2
密码用 SHA256withRSA 签名
account settings: profile/avatar2
private_key: Ed25519PrivateKey | Ed448PrivateKey
_TOKEN = re.compile(r"^[a-z0-9]+$")
an entry is identified by `context` alone
the host key is SHA256:RANDOM
token address 0xHEXADECIMAL12ab34cd on Sepolia
rename apiKey to apiKeyV2
the error says password is "too short"
the token is ERC20
пароль от стенда выдаёт бот @access_bot
пароли в логах маскирует Log4j2
DB_PASSWORD на staging2 другой
"""


def filled(line):
    return re.sub("|".join(FILLERS), lambda name: FILLERS[name[0]], line)


@pytest.mark.parametrize("line", SECRETS.strip().splitlines())
def test_the_secret_goes_and_the_sentence_stays(line):
    assert redact(filled(MARKED.sub(r"\1", line))) == MARKED.sub("[redacted]", line)


@pytest.mark.parametrize("line", INNOCENT.strip().splitlines())
def test_an_innocent_sentence_is_untouched(line):
    assert redact(filled(line)) == filled(line)


@pytest.mark.parametrize(
    "line",
    [
        "pwd && cd /Users/Ann/Work/Shop-V2 && rg -g 'CHANGES*' | sed -n '5,40p'",
        "check the password with grep '^deploy' users 2>/dev/null",
        "**Renew the registry credentials today** and set `SHOP_E2E_RUNNER_BIN`",
        "How should the job authenticate with Postgres?**",
        "the key is made in @tools/up_v2.sh:10-42 and kept in .secrets/cloud/<zone>/id_ed25519",
        "at commitRoot$2 (bundle.js)",
        r'jq "{Authorization: \$token}"',
        "grep -E 'password|token|bearer|secret.*='",
        '{"password": "Contraseña"}',
    ],
)
def test_the_symbols_of_shells_and_markdown_make_no_password(line):
    assert redact(line) == line


def test_pasted_commands_settings_and_requests_lose_their_secrets_and_nothing_else():
    texts = [marked for _, marked in marked_secrets.examples(marked_secrets.HELD_OUT.with_name("secrets-dev.jsonl"))]
    assert [marked for marked in texts if not marked_secrets.is_right(marked)] == []


@pytest.mark.parametrize("line", ['password = "⟦secret_password⟧"', "密码是 ⟦foobared⟧", "token: Token2Vec"])
def test_a_value_whose_shape_points_the_wrong_way_is_judged_by_its_place(line):
    assert redact(MARKED.sub(r"\1", line)) == MARKED.sub("[redacted]", line)
